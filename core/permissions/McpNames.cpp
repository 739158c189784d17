#include "core/permissions/McpNames.h"

#include "core/platform/Files.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxServerLength = 44;
constexpr qsizetype maxNameLength = 64;
constexpr qsizetype digestLength = 8;
constexpr qsizetype keptOfLongName = maxNameLength - 1 - digestLength;

QString shortDigestOf(const QString &text)
{
    return digestOf(text.toUtf8()).first(digestLength);
}

} // namespace

QString mcpPrefix(const QString &server)
{
    // A double underscore in a server's name would let the server pose as a tool of another server.
    static const QRegularExpression invalidCharacters(u"[^A-Za-z0-9-]+"_s);
    static const QRegularExpression edges(uR"(\A_|_\z)"_s);
    QString plain = QString(server).replace(invalidCharacters, u"_"_s).remove(edges);
    if (plain.isEmpty())
        plain = shortDigestOf(server);
    else if (plain.size() > maxServerLength)
        plain = plain.first(maxServerLength - digestLength) + shortDigestOf(plain);
    return mcpMark.toString() + plain;
}

QString mcpName(const QString &server, const QString &tool)
{
    static const QRegularExpression invalidCharacters(u"[^A-Za-z0-9_-]"_s);
    return shortToolName(mcpPrefix(server) + u"__"_s + QString(tool).replace(invalidCharacters, u"_"_s));
}

std::optional<QString> mcpServerIn(const QString &name)
{
    return name.startsWith(mcpMark) ? std::optional(name.section(u"__"_s, 1, 1)) : std::nullopt;
}

QString shortToolName(const QString &name)
{
    return name.size() <= maxNameLength ? name : name.first(keptOfLongName) + u'_' + shortDigestOf(name);
}

QString shortenedNamesExpression(const QString &start)
{
    return uR"((?=.{%1}_[0-9a-f]{%2}\z)%3.*)"_s.arg(QString::number(keptOfLongName),
                                                    QString::number(digestLength),
                                                    QRegularExpression::escape(start.left(keptOfLongName)));
}

} // namespace systole
