#include "core/session/SessionSearch.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/transcript/RecordJson.h"

#include <QFile>
#include <QJsonDocument>
#include <QStringMatcher>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype leadLength = 12;
constexpr qsizetype excerptLength = 100;

QString shownText(const Message &message)
{
    if (message.author == Author::Systole)
        return message.attachment;
    if (const ToolResult *result = message.result())
        return result->text;
    QStringList texts{message.text()};
    for (const ToolCall &call : message.toolCalls()) {
        for (const QJsonValue value : call.input)
            texts.append(value.toString());
    }
    return texts.join(u'\n');
}

QString excerptAround(const QString &text, qsizetype position)
{
    qsizetype start = std::max<qsizetype>(0, position - leadLength);
    if (text[start].isLowSurrogate())
        ++start;
    return (start > 0 ? u"…"_s : QString())
        + abridged(QStringView(text).sliced(start), excerptLength).simplified();
}

QString firstMatchIn(const QString &path, const QString &phrase, const std::stop_token &stop)
{
    // Only the lines that hold the phrase, as JSON writes it, are worth parsing.
    const QByteArray object = toJson({{QString(), phrase}});
    const QStringMatcher asWritten(QString::fromUtf8(object.sliced(qstrlen(R"({"":")")).chopped(2)),
                                   Qt::CaseInsensitive);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    while (!file.atEnd() && !stop.stop_requested()) {
        const QByteArray line = file.readLine();
        if (asWritten.indexIn(QString::fromUtf8(line)) < 0)
            continue;
        const auto record = recordFromJson(QJsonDocument::fromJson(line).object());
        const auto *message = record ? record->as<MessagePtr>() : nullptr;
        const QString text = message ? shownText(**message) : QString();
        if (const qsizetype position = text.indexOf(phrase, 0, Qt::CaseInsensitive); position >= 0)
            return excerptAround(text, position);
    }
    return {};
}

} // namespace

QList<SessionMatch> searchSessions(const SessionStore &store, const QString &phrase, qsizetype limit,
                                   const std::stop_token &stop)
{
    QList<SessionMatch> matches;
    for (const StoredSession &session : store.list({}, std::numeric_limits<qsizetype>::max())) {
        if (matches.size() == limit || stop.stop_requested())
            break;
        if (session.title.contains(phrase, Qt::CaseInsensitive))
            matches.append({session});
        else if (const QString excerpt = firstMatchIn(store.transcriptPath(session.id), phrase, stop);
                 !excerpt.isEmpty())
            matches.append({session, excerpt});
    }
    return matches;
}

} // namespace systole
