#include "ui/textview/TextLinks.h"

#include "ui/chat/FileLinks.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

QString TextLink::text() const
{
    const auto *place = std::get_if<FilePlace>(&target);
    return place ? u"%1:%2"_s.arg(place->path, QString::number(place->line))
                 : std::get<QUrl>(target).toDisplayString();
}

QList<TextLink> linksIn(const JoinedLine &line)
{
    static const QRegularExpression address(
        uR"(\b(?:https?://|(?=(?:localhost|127\.0\.0\.1|0\.0\.0\.0):\d))[^\s<>"'`]*[^\s<>"'`.,;:!?)\]}])"_s);
    static const QRegularExpression traceback(uR"re(\bFile "([^"<]+)", line (\d{1,9}))re"_s);
    QList<TextLink> links;
    QString rest = line.text;
    for (const QRegularExpressionMatch &match : address.globalMatch(line.text)) {
        QUrl url(match.captured().startsWith(u"http") ? match.captured() : u"http://"_s + match.captured());
        // A server names the address on which it listens, and that need not be one that a browser can reach.
        if (url.host() == u"0.0.0.0" || url.host() == u"::")
            url.setHost(u"localhost"_s);
        if (url.isValid())
            links.append({line.extentOf(match.capturedStart(), match.capturedLength()), url});
        rest.replace(match.capturedStart(), match.capturedLength(), QString(match.capturedLength(), u' '));
    }
    for (const QRegularExpressionMatch &match : traceback.globalMatch(rest))
        links.append({line.extentOf(match.capturedStart(), match.capturedLength()),
                      FilePlace{match.captured(1), match.captured(2).toInt()}});
    for (const StyledText::Span &span : withFileLinks({rest}).spans)
        links.append({line.extentOf(span.start, span.length), *span.style.place});
    return links;
}

int localPortOf(const QUrl &url)
{
    const QStringList local{u"localhost"_s, u"127.0.0.1"_s, u"::1"_s};
    return local.contains(url.host()) ? url.port(0) : 0;
}

} // namespace systole
