#include "core/context/LayeredCompactor.h"

#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/context/ChooseLayer.h"
#include "core/context/Compaction.h"
#include "core/context/Reattach.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds cacheLife = 60min;

using Need = CompactionJob::Need;

} // namespace

LayeredCompactor::LayeredCompactor(const SideRequest::Parts &parts, const ToolEnvironment &tools)
    : m_parts(parts)
    , m_tools(tools)
    , m_memory(parts)
{
}

QFuture<CompactionResult> LayeredCompactor::run(const CompactionJob &job)
{
    m_job = job;
    m_result = {};
    m_triedCollapse = false;
    m_triedCompaction = false;
    m_stop = {};
    m_promise = {};

    const Projection &projection = m_parts.transcript.projection();
    if (job.need == Need::Routine || job.need == Need::Drain)
        nextLayer();
    else
        compact(planForSummary(projection, job.limits,
                               job.need == Need::Manual ? Boundary::Cause::ManualCompact
                                                        : Boundary::Cause::ReactiveCompact));
    return m_promise.future();
}

void LayeredCompactor::cancel()
{
    m_stop.request_stop();
    if (const auto request = std::exchange(m_request, nullptr)) {
        request->abort();
        emit summarising(false);
    }
}

void LayeredCompactor::retryNow()
{
    if (m_request)
        m_request->retryNow();
}

void LayeredCompactor::noteAnswered(const ModelRequest &request, const ContextLimits &limits)
{
    if (!isSwitchedOff())
        m_memory.updateIfDue(request, limits);
}

void LayeredCompactor::nextLayer()
{
    const Projection &projection = m_parts.transcript.projection();
    const bool maySummarise = m_job.automatic && !isSwitchedOff() && m_result.failure.isEmpty();
    const auto lastResponse = projection.lastResponseTime();
    const auto plan =
        chooseLayer(projection,
                    {.limits = m_job.limits,
                     .cacheIsCold = lastResponse && m_parts.clock.now() - *lastResponse > cacheLife,
                     .overflowed = m_job.need == Need::Drain,
                     .hasFreedTokens = m_result.changed,
                     .mayCollapse = maySummarise && !m_triedCollapse,
                     .mayCompact = maySummarise && !m_triedCompaction && m_job.need == Need::Routine});
    if (!plan) {
        m_result.exhausted = !maySummarise;
        finish();
    } else if (plan->isCompaction()) {
        compact(*plan);
    } else if (plan->cause == Boundary::Cause::Collapse) {
        m_triedCollapse = true;
        summarise(*plan);
    } else {
        commit(*plan);
    }
}

void LayeredCompactor::compact(const Boundary &plan)
{
    m_triedCompaction = true;
    const QList<MessagePtr> messages = m_parts.transcript.projection().messages();
    if (std::ranges::none_of(messages,
                             [&plan](const MessagePtr &message) {
                                 return message->author != Author::Systole
                                     && plan.removed.contains(message->id);
                             })
        && m_job.need != Need::Reactive) {
        m_result.failure = tr("There is nothing to compact.");
        m_result.exhausted = true;
        finish();
        return;
    }
    await(
        m_tools.hooks.run(HookCall::preCompact(m_job.need == Need::Manual, m_job.focus), m_stop.get_token()),
        [this, plan](const HookOutcome &hooks) {
            if (!hooks.objections.isEmpty() || hooks.stop)
                noteFailure(tr("A PreCompact hook prevented it: %1").arg(hooks.refusal()));
            else if (plan.summary.isEmpty())
                summarise(plan);
            else
                commit(plan);
        });
}

void LayeredCompactor::summarise(const Boundary &plan)
{
    const Projection &projection = m_parts.transcript.projection();
    ModelRequest request = m_job.request;
    request.prefix = projection.prefix();
    request.messages = projection.messages();
    request.source = plan.isCompaction() ? QuerySource::Compact : QuerySource::Collapse;
    QString question = promptText(plan.isCompaction() ? u"summary"_s : u"collapse"_s);
    if (!isBlank(m_job.focus))
        question += u"\n\nThe user asks that the summary focus on: "_s + m_job.focus;

    m_request = makeChild<SideRequest>(this, m_parts, request, question, m_job.retry);
    connect(m_request.get(), &SideRequest::retryScheduled, this, &Compactor::retryScheduled);
    connect(m_request.get(), &SideRequest::finished, this, [this, plan](const SideRequest::Answer &answer) {
        m_request.reset();
        emit summarising(false);
        if (answer) {
            Boundary boundary = plan;
            boundary.summary = summaryIn(*answer);
            commit(boundary);
        } else if (m_job.retry.hasFallback && answer.error().anotherModelMayHelp()) {
            m_result.wantsFallback = answer.error();
            finish();
        } else {
            noteFailure(answer.error().explanation());
        }
    });
    emit summarising(true);
    m_request->start();
}

void LayeredCompactor::noteFailure(const QString &reason)
{
    m_result.failure = tr("The conversation could not be compacted. %1").arg(reason);
    if (m_job.need != Need::Routine) {
        finish();
        return;
    }
    countFailure(m_result.failure);
    nextLayer();
}

void LayeredCompactor::countFailure(const QString &reason)
{
    if (++m_consecutiveFailures == failuresToSwitchOff)
        emit warned(tr("Automatic compaction is off, after three failures running. /compact switches it on "
                       "again if it works. %1")
                        .arg(reason));
}

void LayeredCompactor::commit(const Boundary &boundary)
{
    const Projection &projection = m_parts.transcript.projection();
    const qint64 tokensBefore = projection.tokens();
    m_parts.transcript.add(boundary);
    m_tools.seenFiles.forgetContents();
    m_result.changed = true;

    // A compaction that leaves too little room is treated as a failure. Otherwise it would repeat at every
    // step, and the model would forget each step at once.
    if (boundary.cause == Boundary::Cause::Autocompact
        && projection.tokens() > m_job.limits.autocompact - m_job.limits.minimumGain)
        countFailure(tr("It leaves no room to work: the instructions and your messages nearly fill this "
                        "model's window."));
    else if (!boundary.summary.isEmpty())
        m_consecutiveFailures = 0;

    if (!boundary.summary.isEmpty())
        reattachTask();
    if (boundary.isCompaction())
        reattach(boundary, tokensBefore);
    else
        nextLayer();
}

void LayeredCompactor::reattachTask()
{
    if (const auto plan = planNote(m_parts.transcript.records()))
        m_parts.transcript.appendReminders({*plan});
    if (const QList<Todo> todos = latestTodos(m_parts.transcript.records()); !todos.isEmpty())
        m_parts.transcript.appendReminders({todoNote(todos)});
    m_parts.transcript.appendReminders(skillNotes(m_parts.transcript, m_job.limits.shortestTail));
}

void LayeredCompactor::reattach(const Boundary &boundary, qint64 tokensBefore)
{
    m_result.compacted = true;
    const Transcript &transcript = m_parts.transcript;
    QStringList paths = latestFiles(transcript.records());
    for (const MessagePtr &kept : transcript.projection().messages()) {
        for (const ToolCall &call : kept->toolCalls()) {
            if (call.name == u"Read")
                paths.removeOne(call.input[u"file_path"].toString());
        }
    }
    // Re-attaching a file must not bypass a hook that checks or redacts reads.
    if (m_tools.hooks.watchesTool(u"Read"_s))
        paths.clear();

    const qint64 now = transcript.projection().tokens();
    const qint64 room = (std::min(m_job.limits.pressure, tokensBefore) - now) / 3;
    await(QtConcurrent::run(&m_tools.pool, fileNotes, paths, room, std::cref(m_tools.workspace),
                            m_tools.policy),
          [this, boundary](const QList<Message> &notes) {
              for (const Message &note : notes)
                  m_parts.transcript.add(note);
              runClosingHooks(boundary);
          });
}

void LayeredCompactor::runClosingHooks(const Boundary &boundary)
{
    await(m_tools.hooks.run(HookCall::sessionStart(u"compact"_s), m_stop.get_token()),
          [this, boundary](const HookOutcome &hooks) {
              for (const QString &context : hooks.context)
                  m_parts.transcript.add(hookNote(context));
              await(m_tools.hooks.run(HookCall::postCompact(m_job.need == Need::Manual, boundary.summary),
                                      m_stop.get_token()),
                    [this](const HookOutcome &) { finish(); });
          });
}

void LayeredCompactor::finish()
{
    m_promise.resolve(m_result);
}

} // namespace systole
