#include "core/store/SessionSearch.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/platform/Files.h"
#include "core/transcript/RecordJson.h"
#include "core/transcript/Transcript.h"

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
    for (const ToolCall &call : message.toolCalls())
        texts.append(inputText(call.input));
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

QString firstMatchIn(const QList<Record> &records, const QString &phrase)
{
    for (const Record &record : records) {
        const auto *message = record.as<MessagePtr>();
        const QString text = message ? shownText(**message) : QString();
        if (const qsizetype position = text.indexOf(phrase, 0, Qt::CaseInsensitive); position >= 0)
            return excerptAround(text, position);
    }
    return {};
}

QList<Record> recordsIn(const QByteArrayList &lines)
{
    QList<Record> records;
    for (const QByteArray &line : lines) {
        if (const auto record = recordFromJson(QJsonDocument::fromJson(line).object()))
            records.append(*record);
    }
    return records;
}

QString searchFile(const QString &path, const QString &phrase, const std::stop_token &stop)
{
    // Parsing is slow, so only lines that contain the JSON-escaped phrase are parsed.
    const QByteArray object = toJson({{QString(), phrase}});
    const QStringMatcher asWritten(QString::fromUtf8(object.sliced(qstrlen(R"({"":")")).chopped(2)),
                                   Qt::CaseInsensitive);
    const QByteArray bytes = readRegularFile(path, std::numeric_limits<qint64>::max()).value_or(QByteArray());
    const QByteArrayList lines = bytes.split('\n');
    for (const QByteArray &line : lines) {
        if (stop.stop_requested())
            break;
        if (asWritten.indexIn(QString::fromUtf8(line)) < 0)
            continue;
        // After a rewind, the match may lie on a branch that the chat does not show.
        if (QString excerpt = firstMatchIn(recordsIn({line}), phrase); !excerpt.isEmpty())
            return bytes.contains(R"("type":"rewind")") ? firstMatchIn(lastBranch(recordsIn(lines)), phrase)
                                                        : excerpt;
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
        else if (const QString excerpt = searchFile(store.transcriptPath(session.id), phrase, stop);
                 !excerpt.isEmpty())
            matches.append({session, excerpt});
    }
    return matches;
}

} // namespace systole
