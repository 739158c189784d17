#pragma once

#include "core/base/Clock.h"

#include <QDateTime>

#include <QJsonArray>
#include <QJsonObject>
#include <QUrl>

#include <memory>
#include <optional>
#include <variant>

namespace systole::codec {

/// Converts one type to JSON and back. A specialisation has name(), write() and read(). On failure, read()
/// returns false, and leaves the path to the faulty member in `fault`.
template <typename T>
struct Codec;

template <typename T>
QJsonValue write(const T &value)
{
    return Codec<T>::write(value);
}

template <typename T>
bool read(const QJsonValue &json, T &value, QString &fault)
{
    return Codec<T>::read(json, value, fault);
}

/// Splits a macro's stringified arguments.
QStringList namesIn(const char *list);

/// Returns a type's name without its scope.
QString plainName(const char *qualified);

/// The base class of the codecs that SYSTOLE_JSON_STRUCT defines. Reading also checks isWellFormed(), if the
/// type has that function.
template <typename T>
struct StructCodec {
    static QJsonValue write(const T &value)
    {
        QJsonObject object;
        auto name = names().begin();
        std::apply([&](const auto &...members) { (object.insert(*name++, codec::write(members)), ...); },
                   Codec<T>::membersOf(value));
        return object;
    }

    static bool read(const QJsonValue &json, T &value, QString &fault)
    {
        auto name = names().begin();
        const bool isRead =
            std::apply([&](auto &...members) { return (codec::read(json[*name++], members, fault) && ...); },
                       Codec<T>::membersOf(value));
        if (!isRead)
            fault.prepend(u'.' + *std::prev(name));
        if constexpr (requires { isWellFormed(value); })
            return isRead && isWellFormed(value);
        else
            return isRead;
    }

private:
    static const QStringList &names()
    {
        static const QStringList list = namesIn(Codec<T>::members);
        return list;
    }
};

template <typename T>
struct EmptyCodec {
    static QJsonValue write(const T &) { return QJsonObject(); }
    static bool read(const QJsonValue &json, T &, QString &) { return json.isObject(); }
};

/// The base class of the codecs that SYSTOLE_JSON_ENUM defines.
template <typename T>
struct EnumCodec {
    static QJsonValue write(T value)
    {
        const qsizetype index = Codec<T>::values().indexOf(value);
        Q_ASSERT(index >= 0);
        return namesIn(Codec<T>::enumerators).value(index);
    }

    static bool read(const QJsonValue &json, T &value, QString &)
    {
        const qsizetype index = namesIn(Codec<T>::enumerators).indexOf(json.toString());
        value = Codec<T>::values().value(index);
        return index >= 0;
    }
};

/// Defines the codec of a struct. List all members in order: if a member is missing, the structured binding
/// fails to compile.
#define SYSTOLE_JSON_STRUCT(Type, ...)                                                                       \
    template <>                                                                                              \
    struct Codec<Type> : StructCodec<Type> {                                                                 \
        static constexpr const char *members = #__VA_ARGS__;                                                 \
        static QString name()                                                                                \
        {                                                                                                    \
            return plainName(#Type);                                                                         \
        }                                                                                                    \
        static auto membersOf(auto &whole)                                                                   \
        {                                                                                                    \
            auto &[__VA_ARGS__] = whole;                                                                     \
            return std::tie(__VA_ARGS__);                                                                    \
        }                                                                                                    \
    };

#define SYSTOLE_JSON_EMPTY(Type)                                                                             \
    template <>                                                                                              \
    struct Codec<Type> : EmptyCodec<Type> {                                                                  \
        static_assert(std::is_empty_v<Type>);                                                                \
        static QString name()                                                                                \
        {                                                                                                    \
            return plainName(#Type);                                                                         \
        }                                                                                                    \
    };

#define SYSTOLE_JSON_ENUM(Type, ...)                                                                         \
    template <>                                                                                              \
    struct Codec<Type> : EnumCodec<Type> {                                                                   \
        static constexpr const char *enumerators = #__VA_ARGS__;                                             \
        static QString name()                                                                                \
        {                                                                                                    \
            return plainName(#Type);                                                                         \
        }                                                                                                    \
        static QList<Type> values()                                                                          \
        {                                                                                                    \
            using enum Type;                                                                                 \
            return {__VA_ARGS__};                                                                            \
        }                                                                                                    \
    };

/// Declares the codec of a type that is converted by hand.
#define SYSTOLE_JSON_VALUE(Type)                                                                             \
    template <>                                                                                              \
    struct Codec<Type> {                                                                                     \
        using Value = Type;                                                                                  \
        static QString name()                                                                                \
        {                                                                                                    \
            return plainName(#Type);                                                                         \
        }                                                                                                    \
        static QJsonValue write(const Value &value);                                                         \
        static bool read(const QJsonValue &json, Value &value, QString &fault);                              \
    };

SYSTOLE_JSON_VALUE(bool)
SYSTOLE_JSON_VALUE(int)
SYSTOLE_JSON_VALUE(qint64)
SYSTOLE_JSON_VALUE(double)
SYSTOLE_JSON_VALUE(QString)
SYSTOLE_JSON_VALUE(QByteArray)
SYSTOLE_JSON_VALUE(QUrl)
SYSTOLE_JSON_VALUE(QJsonObject)
SYSTOLE_JSON_VALUE(Milliseconds)

SYSTOLE_JSON_VALUE(QDateTime)

/// Null stands for an undefined value.
SYSTOLE_JSON_VALUE(QJsonValue)

template <typename T>
struct Codec<std::optional<T>> {
    static QJsonValue write(const std::optional<T> &value)
    {
        return value ? codec::write(*value) : QJsonValue();
    }

    static bool read(const QJsonValue &json, std::optional<T> &value, QString &fault)
    {
        value.reset();
        return json.isNull() || codec::read(json, value.emplace(), fault);
    }
};

/// Pointers in the protocol are never null, so this codec does not handle null.
template <typename T>
struct Codec<std::shared_ptr<const T>> {
    static QJsonValue write(const std::shared_ptr<const T> &value) { return codec::write(*value); }

    static bool read(const QJsonValue &json, std::shared_ptr<const T> &value, QString &fault)
    {
        const auto made = std::make_shared<T>();
        value = made;
        return codec::read(json, *made, fault);
    }
};

template <typename T>
struct Codec<QList<T>> {
    static QString name() { return Codec<T>::name() + QLatin1String("List"); }

    static QJsonValue write(const QList<T> &items)
    {
        QJsonArray array;
        for (const T &item : items)
            array.append(codec::write(item));
        return array;
    }

    static bool read(const QJsonValue &json, QList<T> &items, QString &fault)
    {
        items.clear();
        for (const QJsonValue item : json.toArray()) {
            if (!codec::read(item, items.emplace_back(), fault))
                return false;
        }
        return json.isArray();
    }
};

template <typename... Types>
struct Codec<std::variant<Types...>> {
    static QJsonValue write(const std::variant<Types...> &value)
    {
        return std::visit(
            []<typename T>(const T &held) {
                return QJsonObject{{QStringLiteral("type"), Codec<T>::name()},
                                   {QStringLiteral("value"), codec::write(held)}};
            },
            value);
    }

    static bool read(const QJsonValue &json, std::variant<Types...> &value, QString &fault)
    {
        const QString type = json[u"type"].toString();
        return ((type == Codec<Types>::name()
                 && codec::read(json[u"value"], value.template emplace<Types>(), fault))
                || ...);
    }
};

} // namespace systole::codec
