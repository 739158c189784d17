#include "core/context/Reattach.h"

#include "core/context/FileNote.h"
#include "core/conversation/TokenEstimate.h"
#include "core/permissions/PermissionChain.h"
#include "core/tools/SkillTool.h"
#include "core/tools/TodoWriteTool.h"

#include <QSet>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxNotes = 5; ///< The limit applies to files and to skills separately.
constexpr qint64 tokensPerNote = 5000;
constexpr QLatin1StringView skillTopic("skill:");

QList<ToolCall> successfulCallsLatestFirst(const QList<Record> &records)
{
    QList<ToolCall> calls;
    QSet<QString> succeeded;
    for (const Record &record : records | std::views::reverse) {
        const auto *message = record.as<MessagePtr>();
        if (!message)
            continue;
        if (const ToolResult *result = (*message)->result(); result && !result->isError)
            succeeded.insert(result->callId);
        const QList<ToolCall> made = (*message)->toolCalls();
        std::ranges::copy_if(made | std::views::reverse, std::back_inserter(calls),
                             [&](const ToolCall &call) { return succeeded.contains(call.id); });
    }
    return calls;
}

std::optional<QJsonObject> latestInputOf(const QString &tool, const QList<Record> &records)
{
    const QList<ToolCall> calls = successfulCallsLatestFirst(records);
    const auto latest = std::ranges::find(calls, tool, &ToolCall::name);
    return latest == calls.end() ? std::nullopt : std::optional(latest->input);
}

/// Returns the names of the latest skills whose text has left the request, and the records with that text.
std::pair<QStringList, QList<Record>> unsentSkills(const Transcript &transcript)
{
    QSet<QString> kept;
    for (const MessagePtr &message : transcript.projection().messages())
        kept.insert(message->id);
    QHash<QString, QString> namesByCall;
    for (const ToolCall &call : successfulCallsLatestFirst(transcript.records())) {
        if (call.name == u"Skill")
            namesByCall.insert(call.id, SkillTool::nameIn(call.input));
    }

    QStringList names;
    QList<Record> records;
    QSet<QString> seen;
    for (const Record &record : transcript.records() | std::views::reverse) {
        const MessagePtr message = record.as<MessagePtr>() ? *record.as<MessagePtr>() : nullptr;
        const ToolResult *result = message ? message->result() : nullptr;
        const QString name = result                            ? namesByCall.value(result->callId)
            : message && message->topic.startsWith(skillTopic) ? message->topic.sliced(skillTopic.size())
                                                               : QString();
        if (name.isEmpty() || seen.contains(name))
            continue;
        seen.insert(name);
        if (!kept.contains(message->id) && names.size() < maxNotes) {
            names.append(name);
            records.append(record);
        }
    }
    return {names, records};
}

} // namespace

QStringList latestFiles(const QList<Record> &records)
{
    QStringList paths;
    for (const ToolCall &call : successfulCallsLatestFirst(records))
        paths.append(call.input[u"file_path"].toString());
    paths.removeAll(QString());
    paths.removeDuplicates();
    return paths;
}

QList<Todo> latestTodos(const QList<Record> &records)
{
    const auto input = latestInputOf(u"TodoWrite"_s, records);
    return input ? TodoWriteTool::todosIn(*input) : QList<Todo>();
}

Message todoNote(const QList<Todo> &todos)
{
    QString text = u"Your to-do list stands as:"_s;
    for (const Todo &todo : todos)
        text += u"\n- [%1] %2"_s.arg(todoStatusNames.name(todo.status), todo.content);
    return noteToModel(text, u"todos"_s);
}

std::optional<Message> planNote(const QList<Record> &records)
{
    const auto input = latestInputOf(u"ExitPlanMode"_s, records);
    if (!input)
        return std::nullopt;
    return noteToModel(u"The last plan that the user approved:\n"_s + input->value(u"plan").toString(),
                       u"plan"_s);
}

Message skillNote(const QString &name, const QString &text)
{
    return noteToModel(escapeTags(text), skillTopic + name);
}

QList<Message> skillNotes(const Transcript &transcript, qint64 tokens)
{
    const auto [names, records] = unsentSkills(transcript);
    QList<Message> notes;
    for (const Record &record : transcript.restored(records)) {
        const Message &message = **record.as<MessagePtr>();
        const QString &name = names[notes.size()];
        Message note = skillNote(
            name,
            u"Earlier the skill %1 was loaded. If its task is not done, this still holds:\n\n%2"_s.arg(
                name, message.result() ? message.result()->text : message.text()));
        note.topic = u"reloaded "_s + note.topic;
        if (const qint64 size = estimateTokens(note); size <= std::min(tokens, tokensPerNote))
            tokens -= size;
        else
            note = noteToModel(
                u"Earlier the skill %1 was loaded. If its task is not done, load it again."_s.arg(name),
                note.topic);
        notes.append(note);
    }
    return notes;
}

QList<Message> fileNotes(const QStringList &paths, qint64 tokens, const WorkspaceView &workspace,
                         const Policy &policy)
{
    QList<Message> notes;
    for (const QString &named : paths) {
        if (notes.size() == maxNotes)
            break;
        const auto path = workspace.resolve(workspace.absolute(named));
        if (!path || !mayReadUnasked(policy, *path))
            continue;
        if (const auto note =
                fileNote(u"You worked with"_s, *path, std::min(tokens, tokensPerNote), workspace)) {
            notes.append(*note);
            tokens -= estimateTokens(*note);
        }
    }
    return notes;
}

} // namespace systole
