#pragma once

#include "core/settings/SettingsLayer.h"

#include <QCoreApplication>

namespace systole {

/// Reads typed values from one JSON object of a layer, and reports invalid values and unknown keys.
/// Reading a key removes it from the reader, so the keys that remain at the end are the unknown ones.
class SettingsReader
{
    Q_DECLARE_TR_FUNCTIONS(Settings)

public:
    struct Report {
        QStringList errors;
        QStringList warnings;
        GuardedValues guarded;
        SetUpItems found;
        QHash<QString, QString> singleValues; ///< The place of each value that replaces an earlier layer's.
    };

    /// `keyPrefix` is the path of `values` in the layer, with a final dot. It is empty at the top level.
    SettingsReader(const QJsonObject &values, const QString &keyPrefix, const SettingsLayer &layer,
                   Report &report);

    const SettingsLayer &layer() const { return m_layer; }
    QStringList keys() const { return m_values.keys(); }
    /// Returns the value without removing its key.
    QJsonValue peek(QStringView key) const { return m_values.value(key); }
    QString placeOf(QStringView key) const { return m_layer.placeOf(m_keyPrefix + key.toString()); }

    // Each function with a `target` leaves it unchanged if the key is absent.
    void text(QStringView key, QString &target);
    /// Reads a string as it is, or a number or a boolean as text.
    void scalar(QStringView key, QString &target);
    void flag(QStringView key, bool &target);
    void url(QStringView key, std::optional<QUrl> &target);
    /// Reads a number above zero, which may have a fraction.
    void amount(QStringView key, std::optional<double> &target);
    std::optional<QStringList> texts(QStringView key);
    SettingsReader section(QStringView key);
    QList<SettingsReader> sections(QStringView key);

    template <typename Target>
    void number(QStringView key, int minimum, Target &target)
    {
        read(key, tr("a whole number, at least %1").arg(minimum), target, [minimum](const QJsonValue &value) {
            return value.toInt(-1) >= minimum ? std::optional(value.toInt()) : std::nullopt;
        });
    }

    template <typename Target>
    void seconds(QStringView key, Target &target)
    {
        constexpr double maxSeconds = 24 * 60 * 60;
        std::optional<double> count;
        amount(key, count);
        if (count)
            target = Milliseconds(qRound64(std::min(*count, maxSeconds) * 1000));
    }

    template <typename Names, typename Target>
    void choice(QStringView key, const Names &names, Target &target)
    {
        read(key, tr("one of: %1").arg(names.list()), target,
             [&names](const QJsonValue &value) { return names.value(value.toString()); });
    }

    /// Removes the keys without a warning if the layer is not trusted. Call this before reading them.
    void dropUnlessTrusted(std::initializer_list<QStringView> keys);
    /// Works like dropUnlessTrusted() for single values, and also records the values in Report::guarded.
    void guard(std::initializer_list<QStringView> keys);
    /// Drops the key and adds a warning. `problem` follows the key's name in the text, as in "is ignored".
    void warn(QStringView key, const QString &problem);
    /// Drops the key without a warning. Only the list of what was found gives `reason`.
    void leaveOut(QStringView key, const QString &reason);
    /// Adds an error. `expected` follows "must be" in the text, as in "a string".
    void reportInvalid(QStringView key, const QString &expected);
    void reportUnknownKeys();
    /// Replaces the value that is yet to be read.
    void put(QStringView key, const QJsonValue &value) { m_values.insert(key, value); }
    /// Calls leaveOut() for each unread key. Another agent's file has many that mean nothing to Systole.
    void listUnusedKeys();
    /// Warns about each unread key that differs from one of `keys` only in letter case.
    void reportWrongCase(std::initializer_list<QStringView> keys);

private:
    template <typename Target, typename Parse>
    void read(QStringView key, const QString &expected, Target &target, Parse parse)
    {
        const QJsonValue value = m_values.take(key);
        if (value.isUndefined())
            return;
        const auto parsed = parse(value);
        if (parsed)
            noteInEffect(key, value);
        if (!parsed)
            reportInvalid(key, expected);
        else if constexpr (std::is_assignable_v<Target &, decltype(parsed)>)
            target = parsed;
        else
            target = *parsed;
    }

    void noteInEffect(QStringView key, const QJsonValue &value);
    void noteNotInEffect(QStringView key, const QString &reason);
    QJsonObject m_values;
    QString m_keyPrefix;
    SettingsLayer m_layer;
    Report *m_report;
};

} // namespace systole
