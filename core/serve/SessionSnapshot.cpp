#include "core/serve/SessionSnapshot.h"

#include "core/base/Overloaded.h"
#include "core/protocol/ReviewRules.h"

namespace systole {
namespace {

/// So many events fill a screen, and cross a slow link at once.
constexpr qsizetype tailEvents = 200;

template <typename T, typename... Types>
constexpr bool isOneOf = (std::is_same_v<T, Types> || ...);

/// An event of these kinds makes the earlier ones of its kind obsolete.
template <typename T>
constexpr bool reportsState =
    isOneOf<T, QueueChanged, UsageChanged, JobsChanged, ContextMeasured, BranchChanged, ModelChanged,
            PromptSuggested, ModeChanged, TrustChecked, SandboxChecked, DraftChecked, DraftChanged,
            ChangeHistoryUpdated, McpChanged, TeamChanged, SideQuestionPending>;

/// An event of these kinds means nothing to a later window. The title is stored, and the user may have
/// changed it.
template <typename T>
constexpr bool isTransient =
    isOneOf<T, RawEvent, ModeSwitchBlocked, OutputGrew, CheckProgress, RetryScheduled, Titled, TerminalFound>;

bool isState(const Event &event)
{
    return std::visit([]<typename T>(const T &) { return reportsState<T>; }, event.data);
}

/// Returns one event that has the effect of both, if there is one.
std::optional<Event> merged(const Event &first, const Event &second)
{
    if (first.data.index() != second.data.index())
        return std::nullopt;
    if (const auto *delta = first.as<Delta>(); delta && delta->block == second.as<Delta>()->block)
        return Event{first.time, Delta{delta->block, delta->kind, delta->text + second.as<Delta>()->text}};
    if (const auto *progress = first.as<ToolProgress>();
        progress && progress->callId == second.as<ToolProgress>()->callId)
        return second;
    if (const auto *command = first.as<UserCommandUpdated>();
        command && command->id == second.as<UserCommandUpdated>()->id)
        return second;
    if (const auto *nested = first.as<SubagentEvent>();
        nested && nested->parentCallId == second.as<SubagentEvent>()->parentCallId) {
        if (const auto inner = merged(*nested->event, *second.as<SubagentEvent>()->event))
            return Event{first.time,
                         SubagentEvent{nested->parentCallId, std::make_shared<const Event>(*inner)}};
    }
    return std::nullopt;
}

Event historyOf(const QList<Event> &events)
{
    return {events.last().time, HistoryLoaded{std::make_shared<const QList<Event>>(events)}};
}

} // namespace

void SessionSnapshot::add(const Event &event)
{
    const auto terminal = [this](const QString &id) {
        return std::ranges::find(m_terminals, id, [](const OpenTerminal &each) { return each.info.id; });
    };
    std::visit(Overloaded{[&](const HistoryLoaded &history) { replaceHistory(history); },
                          [&](const TurnStarted &) {
                              m_isInTurn = true;
                              append(event);
                          },
                          [&](const TurnEnded &) { endTurn(event); },
                          [&](const HookStarted &) {
                              ++m_hooks;
                              append(event);
                          },
                          [&](const HookFinished &) {
                              --m_hooks;
                              append(event);
                          },
                          [&](const UserCommandUpdated &command) {
                              m_userCommands.insert(command.id);
                              if (command.report)
                                  m_userCommands.remove(command.id);
                              append(event);
                          },
                          [&](const JobsChanged &changed) {
                              m_jobs = changed.jobs;
                              replace(event);
                          },
                          [&](const TeamChanged &) { noteTeam(event); },
                          [&](const TeammateEvent &nested) { m_teammates[nested.name].add(*nested.event); },
                          [&](const ApprovalRequested &requested) { m_question = requested.request; },
                          [&](const ApprovalClosed &) { m_question.reset(); },
                          [&](const ReviewRevised &revised) { revise(revised); },
                          [&](const CommentsChanged &changed) {
                              if (ReviewRequest *review = reviewWithId(changed.requestId))
                                  review->progress.comments = changed.comments;
                          },
                          [&](const ComposerStateLoaded &loaded) { m_unsent = loaded.unsent; },
                          [&](const PromptsReturned &returned) {
                              if (m_unsent)
                                  m_unsent->draft = Prompt::joined(returned.prompts + QList{m_unsent->draft});
                          },
                          [&](const TerminalUpdated &updated) {
                              if (const auto open = terminal(updated.id); open != m_terminals.end())
                                  (open->frame ? *open->frame : open->frame.emplace()).append(updated.frame);
                          },
                          [&](const TerminalEnded &ended) { add(request::CloseTerminal{ended.id}, Done()); },
                          [&]<typename T>(const T &) {
                              if constexpr (reportsState<T>)
                                  replace(event);
                              else if constexpr (!isTransient<T>)
                                  append(event);
                          }},
               event.data);
}

void SessionSnapshot::add(const Request &data, const ReplyValue &reply)
{
    if (const auto *composer = std::get_if<request::SaveComposerState>(&data))
        m_unsent = composer->state;
    else if (const auto *progress = std::get_if<request::SaveProgress>(&data))
        saveProgress(*progress);
    else if (const auto *opened = std::get_if<TerminalInfo>(&reply))
        m_terminals.append({*opened});
    else if (const auto *closing = std::get_if<request::CloseTerminal>(&data))
        m_terminals.removeIf([closing](const OpenTerminal &each) { return each.info.id == closing->id; });
}

QList<Event> SessionSnapshot::events() const
{
    QList<Event> all;
    if (m_history.size() > 4 * tailEvents)
        all.append(historyOf(m_history.last(tailEvents)));
    if (!m_history.isEmpty())
        all.append(historyOf(m_history));
    if (m_unsent)
        all.append({{}, ComposerStateLoaded{*m_unsent}});
    all += m_recent;
    for (const auto &[name, teammate] : m_teammates) {
        for (const Event &event : teammate.events())
            all.append({event.time, TeammateEvent{name, std::make_shared<const Event>(event)}});
    }
    for (const auto &[info, frame] : m_terminals) {
        all.append({{}, TerminalFound{info}});
        if (frame)
            all.append({{}, TerminalUpdated{info.id, *frame}});
    }
    if (m_question)
        all.append({m_recent.value(m_recent.size() - 1).time, ApprovalRequested{*m_question}});
    return all;
}

bool SessionSnapshot::isWorking() const
{
    return m_isInTurn || m_teamIsBusy || m_hooks > 0 || !m_userCommands.isEmpty()
        || std::ranges::any_of(m_jobs, &BackgroundJob::isSubagent);
}

bool SessionSnapshot::hasPrograms() const
{
    return !m_jobs.isEmpty() || std::ranges::any_of(m_terminals, [](const OpenTerminal &each) {
        return each.frame && !each.frame->program.isEmpty();
    });
}

void SessionSnapshot::append(const Event &event)
{
    if (const auto both = m_recent.isEmpty() ? std::nullopt : merged(m_recent.last(), event))
        m_recent.last() = *both;
    else
        m_recent.append(event);
}

void SessionSnapshot::replace(Event event)
{
    const auto earlier =
        std::ranges::find(m_recent, event.data.index(), [](const Event &each) { return each.data.index(); });
    if (earlier != m_recent.end()) {
        // A view shows the session's changes only when it is told of a file that has changed.
        if (auto *history = std::get_if<ChangeHistoryUpdated>(&event.data);
            history && history->latestPath.isEmpty())
            history->latestPath = earlier->as<ChangeHistoryUpdated>()->latestPath;
        m_recent.erase(earlier);
    }
    m_recent.append(event);
}

void SessionSnapshot::replaceHistory(const HistoryLoaded &history)
{
    m_history = *history.events;
    m_recent.removeIf([this](const Event &each) {
        const bool isOfHook = each.as<HookStarted>() || each.as<HookFinished>();
        return each.as<PromptSuggested>() || (!isState(each) && (!isOfHook || m_hooks == 0));
    });
}

/// A view cannot update a row of the history. So the events stay recent while something else is still
/// running.
void SessionSnapshot::endTurn(const Event &event)
{
    m_isInTurn = false;
    append(event);
    m_recent.removeIf([](const Event &each) { return each.as<PromptSuggested>(); });
    if (m_hooks > 0 || !m_userCommands.isEmpty())
        return;
    for (const Event &each : std::exchange(m_recent, {}))
        (isState(each) ? m_recent : m_history).append(each);
}

void SessionSnapshot::noteTeam(const Event &event)
{
    const QList<TeammateStatus> &members = event.as<TeamChanged>()->members;
    m_teamIsBusy = std::ranges::any_of(members, &TeammateStatus::isBusy);
    std::erase_if(m_teammates, [&members](const auto &teammate) {
        return std::ranges::count(members, teammate.first, &TeammateStatus::name) == 0;
    });
    replace(event);
}

ReviewRequest *SessionSnapshot::reviewWithId(const QString &id)
{
    return m_question && m_question->id == id ? std::get_if<ReviewRequest>(&m_question->subject) : nullptr;
}

void SessionSnapshot::revise(const ReviewRevised &revised)
{
    ReviewRequest *review = reviewWithId(revised.requestId);
    if (!review)
        return;
    const ReviewRequest former = std::exchange(*review, revised.review);
    review->progress = former.progress;
    m_question->revision = revised.revision;
    for (qsizetype file = 0; file < review->progress.hunks.size(); ++file) {
        for (qsizetype hunk = 0; hunk < review->progress.hunks[file].size(); ++hunk) {
            if (review->collisions.value(file).value(hunk) && !former.collisions.value(file).value(hunk))
                noteNewCollision(review->progress.hunks[file][hunk]);
        }
    }
}

void SessionSnapshot::saveProgress(const request::SaveProgress &saving)
{
    if (ReviewRequest *review = reviewWithId(saving.requestId))
        addProgress(*review, saving.update);
}

} // namespace systole
