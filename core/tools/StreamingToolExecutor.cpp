#include "core/tools/StreamingToolExecutor.h"

#include "core/base/Text.h"
#include "core/tools/EditRun.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ToolOutput stoppedOutput()
{
    return {ToolOutcome::Cancelled, u"Not run: the user stopped the turn."_s};
}

ToolOutput refusedOutput(const QString &note)
{
    const QString advice =
        isBlank(note) ? u"Do not try to get the same effect another way."_s : u"Their note: "_s + note;
    return {ToolOutcome::Denied, u"The user denied this call. "_s + advice};
}

} // namespace

StreamingToolExecutor::StreamingToolExecutor(const ToolEnvironment &environment)
    : m_environment(environment)
{
}

void StreamingToolExecutor::add(const ToolCall &call)
{
    const auto invocation = m_environment.registry.prepare(call);
    Slot &slot = m_slots.emplace_back(call, m_environment.registry.kindOf(call.name),
                                      invocation.value_or(Invocation()));
    slot.runsAlone = !std::holds_alternative<Observe>(slot.invocation.work);

    const WorkspaceView &workspace = m_environment.workspace;
    QString subject = slot.invocation.subject;
    if (subject.isEmpty() && !slot.invocation.path.isEmpty())
        subject = displayPath(QDir::cleanPath(workspace.absolute(slot.invocation.path)), workspace.root());
    emit reported(ToolQueued{call.id, call.name, slot.kind, subject});

    if (!invocation)
        complete(slot, ToolOutput::failure(invocation.error()));
    advance();
}

void StreamingToolExecutor::completeResponse()
{
    m_responseComplete = true;
    advance();
}

void StreamingToolExecutor::stop()
{
    m_stop.request_stop();
    if (m_question)
        decide({.requestId = m_question->first});
    advance();
}

void StreamingToolExecutor::discard()
{
    m_finished = true;
    stop();
}

void StreamingToolExecutor::decide(const Decision &decision)
{
    if (!m_question || m_question->first != decision.requestId)
        return;
    std::exchange(m_question, std::nullopt)->second.fulfil(decision);
    emit reported(ApprovalClosed{decision.requestId});
}

void StreamingToolExecutor::advance()
{
    startWhatCanRun();
    if (m_responseComplete)
        yieldCompleted();
}

void StreamingToolExecutor::startWhatCanRun()
{
    int executing = 0;
    for (std::size_t index = m_yielded; index < m_slots.size(); ++index) {
        Slot &slot = m_slots[index];
        if (const auto reason = slot.state == Slot::State::Queued ? reasonToSkip(slot) : std::nullopt)
            complete(slot, {ToolOutcome::Cancelled, *reason});
        if (slot.state == Slot::State::Completed)
            continue;

        const bool mayStart =
            slot.runsAlone ? m_responseComplete && executing == 0 : executing < maxConcurrentCalls;
        if (slot.state == Slot::State::Queued && mayStart)
            clearEach(groupFrom(index), 0);
        if (slot.runsAlone || !mayStart)
            return;
        ++executing;
    }
}

void StreamingToolExecutor::yieldCompleted()
{
    while (!m_finished && m_yielded < m_slots.size() && m_slots[m_yielded].state == Slot::State::Completed) {
        Slot &slot = m_slots[m_yielded++];
        slot.state = Slot::State::Yielded;
        const ToolOutput &output = slot.output;
        if (output.sighting)
            m_environment.seenFiles.add(*output.sighting);
        if (output.todos)
            emit reported(TodosChanged{*output.todos});
        const bool isError =
            output.outcome != ToolOutcome::Succeeded && output.outcome != ToolOutcome::PartlyApplied;
        emit yielded({slot.call.id, output.text, output.images, isError});
    }
    if (m_yielded == m_slots.size() && !std::exchange(m_finished, true))
        emit finished();
}

std::optional<QString> StreamingToolExecutor::reasonToSkip(const Slot &slot) const
{
    if (m_stop.stop_requested())
        return stoppedOutput().text;
    for (auto earlier = m_slots.begin(); &*earlier != &slot; ++earlier) {
        if (earlier->output.outcome == ToolOutcome::Succeeded
            || earlier->output.outcome == ToolOutcome::Cancelled)
            continue;
        if (earlier->kind == ToolKind::Command)
            return u"Not run, because a command before it in the same response failed or was denied."_s;
        if (earlier->kind == ToolKind::Edit && slot.kind == ToolKind::Command)
            return u"Not run, because an edit before it in the same response was not applied in full."_s;
    }
    return std::nullopt;
}

/// The call at `index` and, if it is an edit, the edits that follow it directly; all marked as executing.
StreamingToolExecutor::Slots StreamingToolExecutor::groupFrom(std::size_t index)
{
    const auto isEdit = [](const Slot &slot) { return slot.kind == ToolKind::Edit; };
    Slots group{&m_slots[index]};
    for (++index; isEdit(*group.first()) && index < m_slots.size() && isEdit(m_slots[index]); ++index) {
        if (m_slots[index].state == Slot::State::Queued)
            group.append(&m_slots[index]);
    }
    for (Slot *slot : std::as_const(group))
        slot->state = Slot::State::Executing;
    return group;
}

void StreamingToolExecutor::clearEach(const Slots &group, qsizetype index)
{
    Slot &slot = *group[index];
    whenFinished(clear(slot.call.name, slot.invocation, m_environment, this), this,
                 [this, &slot, group, index](const Result<Clearance> &clearance) {
                     admit(slot, clearance);
                     if (index + 1 < group.size())
                         clearEach(group, index + 1);
                     else if (std::holds_alternative<Propose>(slot.invocation.work))
                         runEdits(group);
                     else if (slot.state == Slot::State::Executing)
                         askThenRun(slot);
                     advance();
                 });
}

void StreamingToolExecutor::admit(Slot &slot, const Result<Clearance> &clearance)
{
    if (m_stop.stop_requested()) {
        complete(slot, stoppedOutput());
    } else if (!clearance) {
        complete(slot, ToolOutput::failure(clearance.error()));
    } else if (clearance->verdict.outcome == Verdict::Outcome::Deny) {
        emit reported(PermissionDenied{slot.call});
        complete(slot, {ToolOutcome::Denied, explainDenial(clearance->verdict, clearance->action)});
    } else if (const auto readable = checkEditIsNoRead(*clearance, m_environment); !readable) {
        complete(slot, ToolOutput::failure(readable.error()));
    } else {
        slot.clearance = *clearance;
    }
}

void StreamingToolExecutor::runEdits(const Slots &group)
{
    QList<EditCall> calls;
    EditRun::Ask review;
    for (const Slot *slot : group) {
        if (slot->state != Slot::State::Executing)
            continue;
        calls.append(
            {slot->call.id, slot->clearance->action.realPath, std::get<Propose>(slot->invocation.work)});
        if (slot->clearance->verdict.outcome == Verdict::Outcome::Ask)
            review = [this](const ApprovalRequest &request) { return ask(request); };
        emit reported(ToolStarted{slot->call.id});
    }

    auto *edits = new EditRun(calls, m_environment, review, m_stop.get_token(), this);
    connect(edits, &EditRun::reported, this, &StreamingToolExecutor::reported);
    connect(edits, &EditRun::completed, this, [this, group](const QString &callId, const ToolOutput &output) {
        complete(**std::ranges::find(group, callId, [](const Slot *slot) { return slot->call.id; }), output);
        advance();
    });
    edits->start();
}

void StreamingToolExecutor::askThenRun(Slot &slot)
{
    if (slot.clearance->verdict.outcome == Verdict::Outcome::Allow) {
        run(slot);
        return;
    }
    if (!std::exchange(slot.runsAlone, true)) {
        // A question waits its turn like a command, so that there is only ever one, and none from a void
        // response.
        slot.state = Slot::State::Queued;
        return;
    }
    emit reported(ToolWaiting{slot.call.id});
    whenFinished(ask(questionAbout(slot.call.id, slot.invocation, *slot.clearance, m_environment)), this,
                 [this, &slot](const Decision &decision) {
                     slot.approvalNote = decision.approved ? decision.note : QString();
                     if (m_stop.stop_requested())
                         complete(slot, stoppedOutput());
                     else if (!decision.approved)
                         complete(slot, refusedOutput(decision.note));
                     else
                         run(slot);
                     advance();
                 });
}

void StreamingToolExecutor::run(Slot &slot)
{
    emit reported(ToolStarted{slot.call.id});
    QFuture<ToolOutput> output;
    if (const auto *observe = std::get_if<Observe>(&slot.invocation.work)) {
        const QString target = slot.clearance->action.realPath;
        const auto isHidden = [policy = m_environment.policy, target](const QString &path) {
            return path != target && isHiddenFromSearch(policy, path);
        };
        output = observe->run(
            {m_environment.workspace, target, isHidden, m_environment.pool, this, m_stop.get_token()});
    } else {
        const auto showOutput = [this, id = slot.call.id](const QString &tail) {
            emit reported(ToolProgress{id, tail});
        };
        output = std::get<Act>(slot.invocation.work)
                     .run({m_environment.workspace, m_environment.shell, m_environment.clock, this,
                           m_stop.get_token(), showOutput});
    }
    whenFinished(output, this, [this, &slot](const ToolOutput &result) {
        complete(slot, result);
        advance();
    });
}

QFuture<Decision> StreamingToolExecutor::ask(const ApprovalRequest &request)
{
    const Promise<Decision> promise;
    m_question = {request.id, promise};
    emit reported(ApprovalRequested{request});
    return promise.future();
}

void StreamingToolExecutor::complete(Slot &slot, const ToolOutput &output)
{
    slot.state = Slot::State::Completed;
    slot.output = output;
    if (!isBlank(slot.approvalNote))
        slot.output.text += u"\nThe user approved this call with a note: "_s + slot.approvalNote;
    emit reported(ToolFinished{slot.call.id, output.outcome, output.summary, output.text, output.lines});
}

} // namespace systole
