#include "core/agents/Subagent.h"

#include "core/base/NewId.h"
#include "core/base/Overloaded.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

AgentName newName(const AgentDefinition &kind, const QString &sessionFolder)
{
    const QString id = u"agent-"_s + newId().first(8);
    return {id, kind.name, u"%1/agents/%2.jsonl"_s.arg(sessionFolder, id)};
}

} // namespace

Subagent::Subagent(const Parts &parts, const AgentDefinition &kind, const SubagentTask &task,
                   const QString &callId)
    : m_task(task)
    , m_callId(callId)
    , m_name(newName(kind, parts.sessionFolder))
    , m_conversation(parts,
                     {kind, m_name, tr("Subagent: %1").arg(task.description), promptText(u"subagent"_s)},
                     TranscriptFile::forNewSession(m_name.transcriptPath, parts.tools.workspace.root()))
{
    connect(&m_conversation, &AgentConversation::eventEmitted, this, &Subagent::forwardEvent);
}

void Subagent::start(const QueryConfig &config)
{
    // The task bypasses the PromptQueue: the model wrote it, so it must not attach files or run commands.
    m_conversation.transcript().add({.author = Author::User, .blocks = {{Text{m_task.prompt}}}});
    m_conversation.turns().resume(m_conversation.adapted(config));
}

/// Forwards an event. Denials and warnings are reported as the session's own, deltas and raw events are
/// dropped, and all other events are wrapped in a SubagentEvent.
void Subagent::forwardEvent(const EventData &event)
{
    const auto nest = [this, &event] {
        emit eventEmitted(SubagentEvent{
            m_callId, std::make_shared<const Event>(Event{m_conversation.tools().clock.now(), event})});
    };
    std::visit(Overloaded{[this](const PermissionDenied &denied) { emit eventEmitted(denied); },
                          [this](const Warning &warning) { emit eventEmitted(warning); },
                          [](const Delta &) {}, [](const RawEvent &) {},
                          [&](const MessageRecorded &recorded) {
                              m_answer.add(*recorded.message);
                              m_calls += recorded.message->toolCalls().size();
                              nest();
                          },
                          [&](const TurnEnded &ended) {
                              nest();
                              conclude(ended.turnResult);
                          },
                          [&](const auto &) { nest(); }},
               event);
}

void Subagent::conclude(const TurnResult &turnResult)
{
    m_conversation.tools().shell.disown(id());
    const QString summary = tr("%n call(s)", nullptr, m_calls);
    if (turnResult.isSuccess())
        emit finished(
            {{.summary = summary}, isBlank(m_answer.text) ? u"It ended without a report."_s : m_answer.text});
    else if (turnResult.end == EndReason::HookStopped)
        emit finished({.report = {ToolOutcome::Cancelled}, .text = turnResult.detail, .endsTurn = true});
    else if (turnResult.isAbort())
        emit finished(
            {{ToolOutcome::Cancelled}, u"It was stopped before it had finished. What it changed stays."_s});
    else
        emit finished(ToolOutput::failure(u"It could not finish (%1). %2\nIts last words: %3"_s.arg(
            endReasonNames.name(turnResult.end), turnResult.explanation(), m_answer.text)));
}

} // namespace systole
