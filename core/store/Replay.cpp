#include "core/store/Replay.h"

#include "core/tools/TodoWriteTool.h"

#include <ranges>

namespace systole {
namespace {

/// Converts transcript records to events, one record at a time.
class Replayer
{
public:
    Replayer(const ToolRegistry &tools, const WorkspaceView &workspace)
        : m_tools(tools)
        , m_workspace(workspace)
    {
    }

    void add(const Record &record)
    {
        m_time = record.time;
        if (const auto *boundary = record.as<Boundary>()) {
            cancelOpenCalls();
            events.append({m_time, BoundaryRecorded{*boundary}});
        } else if (const auto *rewind = record.as<Rewind>()) {
            events.append({m_time, Rewound{record.id, *rewind}});
        } else if (const auto *summary = record.as<BatchSummary>()) {
            events.append({m_time, *summary});
        } else if (const auto *message = record.as<MessagePtr>()) {
            addMessage(*message);
        }
    }

    /// Reports as cancelled the calls that a crash left without a result.
    void cancelOpenCalls()
    {
        for (const ToolCall &call : std::exchange(m_openCalls, {}))
            events.append({m_time, ToolFinished{call.id, {ToolOutcome::Cancelled}}});
    }

    void forgetOpenCalls(const QStringList &ids)
    {
        for (const QString &id : ids) {
            m_openCalls.removeIf([&id](const ToolCall &call) { return call.id == id; });
            // Some servers reuse ids from one response to the next, so only the last match is meant.
            const auto newestFirst = std::as_const(events) | std::views::reverse;
            const auto queued = std::ranges::find_if(newestFirst, [&id](const Event &event) {
                return event.as<ToolQueued>() && event.as<ToolQueued>()->callId == id;
            });
            if (queued != newestFirst.end())
                events.erase(std::prev(queued.base()));
        }
    }

    QList<Event> events;

private:
    void addMessage(const MessagePtr &message)
    {
        if (const ToolResult *result = message->result()) {
            addResult(*result, message->report);
            return;
        }
        cancelOpenCalls();
        if (message->author == Author::Model)
            addResponse(*message);
        if (const Block output = message->blocks.value(1);
            !message->userCommand.isEmpty() && output.as<Text>())
            events.append({m_time,
                           UserCommandUpdated{message->id, message->userCommand, output.as<Text>()->text,
                                              message->report}});
        events.append({m_time, MessageRecorded{message}});
    }

    void addResponse(const Message &message)
    {
        events.append({m_time, ResponseStarted()});
        for (int index = 0; index < message.blocks.size(); ++index) {
            const Block &block = message.blocks[index];
            if (const auto *text = block.as<Text>())
                events.append({m_time, Delta{index, Delta::Kind::Text, text->text}});
            else if (const auto *thinking = block.as<Thinking>())
                events.append({m_time, Delta{index, Delta::Kind::Thinking, thinking->text}});
            else if (const auto *call = block.as<ToolCall>())
                addCall(*call);
        }
        m_openCalls = message.toolCalls();
    }

    void addCall(const ToolCall &call)
    {
        const Invocation invocation = m_tools.prepare(call).value_or(Invocation());
        events.append({m_time,
                       ToolQueued{call.id, call.name, m_tools.kindOf(call.name),
                                  invocation.label(m_workspace), invocation.purpose, call.input}});
    }

    void addResult(const ToolResult &result, const CallReport &report)
    {
        const auto call = std::ranges::find(std::as_const(m_openCalls), result.callId, &ToolCall::id);
        if (call == m_openCalls.cend())
            return;
        events.append({m_time, ToolFinished{result.callId, report, result.text}});
        if (m_tools.kindOf(call->name) == ToolKind::Todo && !result.isError)
            events.append({m_time, TodosChanged{TodoWriteTool::todosIn(call->input)}});
        m_openCalls.erase(call);
    }

    const ToolRegistry &m_tools;
    const WorkspaceView &m_workspace;
    Milliseconds m_time{};
    QList<ToolCall> m_openCalls;
};

} // namespace

QList<Event> replay(const QList<Record> &records, const ToolRegistry &tools, const WorkspaceView &workspace,
                    const QStringList &omittedCallIds)
{
    Replayer replayer(tools, workspace);
    for (const Record &record : records)
        replayer.add(record);
    replayer.forgetOpenCalls(omittedCallIds);
    replayer.cancelOpenCalls();
    return replayer.events;
}

} // namespace systole
