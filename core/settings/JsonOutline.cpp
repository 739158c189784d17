#include "core/settings/JsonOutline.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

struct Container {
    QString path;
    std::optional<int> nextIndex; ///< The index of an array's next item; unset for an object.
    bool expectsKey = false;
};

QString unquoted(const QString &string)
{
    return QJsonDocument::fromJson('[' + string.toUtf8() + ']').array().first().toString();
}

} // namespace

JsonOutline JsonOutline::of(const QByteArray &json)
{
    static const QRegularExpression tokens(uR"re("(?:[^"\\]++|\\.)*+"|[\n{}\[\],]|[\w.+-]+)re"_s);
    JsonOutline outline;
    QList<Container> open{{}};
    QString path;
    int line = 1;
    for (const QRegularExpressionMatch &match : tokens.globalMatch(QString::fromUtf8(json))) {
        const QString token = match.captured();
        Container &container = open.last();
        if (token == u'\n') {
            ++line;
        } else if (token == u'}' || token == u']') {
            open.removeLast();
        } else if (token == u',') {
            container.expectsKey = !container.nextIndex;
        } else if (std::exchange(container.expectsKey, false)) {
            path = container.path.isEmpty() ? unquoted(token) : container.path + u'.' + unquoted(token);
            if (outline.lines.contains(path) && !outline.repeatedKey)
                outline.repeatedKey = {path, line};
            outline.lines.insert(path, line);
        } else {
            if (container.nextIndex) {
                path = u"%1[%2]"_s.arg(container.path, QString::number((*container.nextIndex)++));
                outline.lines.insert(path, line);
            }
            if (token == u'{')
                open.append({path, std::nullopt, true});
            else if (token == u'[')
                open.append({path, 0});
        }
    }
    return outline;
}

} // namespace systole
