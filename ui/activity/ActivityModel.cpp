#include "ui/activity/ActivityModel.h"

#include "core/base/Overloaded.h"

using namespace Qt::StringLiterals;

namespace systole {

namespace {

using Kind = ActivityModel::Entry::Kind;
using Stage = ToolStatus::Stage;

/// Returns an entry id for a hook run. It cannot clash with a tool call's id, which never has a space.
QString hookId(int run)
{
    return u"hook %1"_s.arg(run);
}

} // namespace

QString ActivityModel::Entry::verb() const
{
    return kind == Kind::Tool    ? status.verb()
        : kind == Kind::Response ? tr("Model")
        : kind == Kind::Hook     ? tr("Hook")
                                 : tr("Retry");
}

QString ActivityModel::Entry::subject() const
{
    if (kind == Kind::Response && !status.report.summary.isEmpty())
        return status.report.summary;
    return status.isAboutAFile() ? status.call.subject.section(u'/', -1) : status.call.subject;
}

Icon ActivityModel::Entry::icon() const
{
    if (hasRunningSubagent)
        return {u"spinner"_s, &Theme::accent};
    return kind == Kind::Wait ? Icon{u"retry"_s, &Theme::faint} : status.stateIcon();
}

void ActivityModel::apply(const Event &event)
{
    const Milliseconds time = event.time;
    const auto running = [time](Kind kind, const QString &subject) {
        return Entry{kind, {.call = {.subject = subject}, .stage = Stage::Running, .began = time}};
    };
    std::visit(
        Overloaded{[&](const TurnStarted &) { startTurn(time); },
                   [&](const HistoryLoaded &) {
                       startTurn(time);
                       m_turnEnded = time;
                   },
                   [&](const ResponseStarted &) {
                       finishLast(Kind::Wait, time, ToolOutcome::Succeeded);
                       finishLast(Kind::Response, time, ToolOutcome::Failed);
                       append(running(Kind::Response, tr("stream")));
                   },
                   [&](const MessageRecorded &recorded) {
                       if (recorded.message->author != Author::Model)
                           return;
                       finishLast(Kind::Response, time, ToolOutcome::Succeeded);
                       if (recorded.message->toolCalls().isEmpty())
                           cancelCalls(time);
                   },
                   [&](const ResponseDiscarded &) { cancelCalls(time); },
                   [&](const RetryScheduled &retry) {
                       if (retry.forSideQuestion)
                           return;
                       markResponseFailed(retry.wait.error);
                       append(running(Kind::Wait, tr("waiting")));
                   },
                   [&](const Summarising &summary) {
                       finishLast(Kind::Wait, time, ToolOutcome::Succeeded);
                       finishLast(Kind::Response, time, ToolOutcome::Succeeded);
                       if (summary.underWay)
                           append(running(Kind::Response, tr("summary")));
                   },
                   [&](const HookStarted &hook) { addHook(hook, time); },
                   [&](const HookFinished &hook) { finishHook(hook, time); },
                   [&](const ToolQueued &call) { append({Kind::Tool, {.call = call}}); },
                   [&](const SubagentEvent &nested) { applyNested(nested.parentCallId, *nested.event); },
                   [&](const ApprovalRequested &) { m_pauses.append({time}); },
                   [&](const ApprovalClosed &) {
                       if (!m_pauses.isEmpty())
                           m_pauses.last().ended = time;
                   },
                   [&](const TurnEnded &ended) {
                       m_turnEnded = time;
                       cancelCalls(time);
                       if (ended.turnResult.error)
                           markResponseFailed(*ended.turnResult.error);
                   },
                   [&](const auto &) { updateCall(event); }},
        event.data);
}

int ActivityModel::toolCalls() const
{
    return std::ranges::count(m_entries, Kind::Tool, &Entry::kind);
}

bool ActivityModel::hasRunningEntry() const
{
    return std::ranges::any_of(m_entries,
                               [](const Entry &entry) { return entry.status.stage == Stage::Running; });
}

const ActivityModel::Entry *ActivityModel::overlappedResponse(int row) const
{
    if (entry(row).kind == Kind::Response)
        return row + 1 < rowCount() && entry(row + 1).kind == Kind::Tool ? overlappedResponse(row + 1)
                                                                         : nullptr;
    const ToolStatus &call = entry(row).status;
    if (!call.isReadOnly() || !call.began || !entry(row).parentId.isEmpty())
        return nullptr;
    while (row >= 0 && entry(row).kind != Kind::Response)
        --row;
    return row >= 0 && *call.began < entry(row).status.ended.value_or(Milliseconds::max()) ? &entry(row)
                                                                                           : nullptr;
}

int ActivityModel::overlappingReads() const
{
    int count = 0;
    for (int row = 0; row < rowCount(); ++row)
        count += entry(row).kind == Kind::Tool && overlappedResponse(row) ? 1 : 0;
    return count;
}

Milliseconds ActivityModel::elapsedAt(Milliseconds time) const
{
    Milliseconds elapsed = time - m_turnBegan;
    for (const Pause &pause : m_pauses)
        elapsed -= std::max(Milliseconds(), std::min(time, pause.ended.value_or(time)) - pause.began);
    return std::max(Milliseconds(), elapsed);
}

int ActivityModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_entries.size();
}

QVariant ActivityModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const Entry &item = entry(index.row());
    return item.kind == Kind::Tool ? item.status.sentence() : QString(item.verb() + u' ' + item.subject());
}

void ActivityModel::startTurn(Milliseconds time)
{
    beginResetModel();
    m_entries.removeIf([](const Entry &entry) {
        return entry.status.stage == Stage::Finished && !entry.hasRunningSubagent;
    });
    m_pauses.clear();
    m_turnBegan = time;
    m_turnEnded.reset();
    endResetModel();
}

void ActivityModel::insert(qsizetype row, const Entry &entry)
{
    beginInsertRows({}, row, row);
    m_entries.insert(row, entry);
    endInsertRows();
}

void ActivityModel::applyNested(const QString &parentId, const Event &event)
{
    qsizetype row = rowOf(parentId, {});
    if (row < 0)
        return;
    if (m_turnEnded)
        m_turnEnded = event.time;
    m_entries[row].hasRunningSubagent = !event.as<TurnEnded>();
    if (const auto *call = event.as<ToolQueued>()) {
        ++row;
        while (row < m_entries.size() && m_entries.at(row).parentId == parentId)
            ++row;
        insert(row, {Kind::Tool, {.call = *call}, parentId});
    } else if (event.as<TurnEnded>() || event.as<ResponseDiscarded>()) {
        cancelCalls(event.time, parentId);
    } else {
        updateCall(event, parentId);
    }
}

qsizetype ActivityModel::rowOf(const QString &callId, const QString &parentId) const
{
    for (qsizetype row = m_entries.size() - 1; row >= 0 && !callId.isEmpty(); --row) {
        if (m_entries[row].status.call.callId == callId && m_entries[row].parentId == parentId)
            return row;
    }
    return -1;
}

void ActivityModel::finishLast(Kind kind, Milliseconds time, ToolOutcome outcome)
{
    for (qsizetype row = m_entries.size() - 1; row >= 0; --row) {
        if (m_entries[row].kind == kind && m_entries[row].status.stage == Stage::Running) {
            m_entries[row].status.apply({time, ToolFinished{.report = {outcome}}});
            touch(row);
            return;
        }
    }
}

void ActivityModel::cancelCalls(Milliseconds time, const QString &parentId)
{
    for (qsizetype row = 0; row < m_entries.size(); ++row) {
        if (m_entries[row].status.stage != Stage::Finished && m_entries[row].kind != Kind::Hook
            && m_entries[row].parentId == parentId) {
            m_entries[row].status.cancel(time);
            touch(row);
        }
    }
}

void ActivityModel::markResponseFailed(const ModelError &error)
{
    for (qsizetype row = m_entries.size() - 1; row >= 0; --row) {
        if (m_entries[row].kind == Kind::Response) {
            ToolStatus &status = m_entries[row].status;
            status.report = {ToolOutcome::Failed, error.cause()};
            status.output = error.explanation();
            touch(row);
            return;
        }
    }
}

void ActivityModel::addHook(const HookStarted &hook, Milliseconds time)
{
    // SessionStart hooks run before any turn.
    if (m_turnEnded && m_entries.isEmpty())
        m_turnBegan = *(m_turnEnded = time);
    append({Kind::Hook,
            {.call = {.callId = hookId(hook.run), .subject = hookEventNames.name(hook.event)},
             .stage = Stage::Running,
             .output = u"$ "_s + hook.label,
             .began = time}});
}

void ActivityModel::finishHook(const HookFinished &hook, Milliseconds time)
{
    const auto started = std::ranges::find(std::as_const(m_entries), hookId(hook.run),
                                           [](const Entry &entry) { return entry.status.call.callId; });
    if (started == m_entries.cend())
        return;
    if (m_turnEnded)
        m_turnEnded = time;
    updateCall({time,
                ToolFinished{hookId(hook.run),
                             {hook.succeeded ? ToolOutcome::Succeeded : ToolOutcome::Failed},
                             started->status.output + u'\n' + hook.output}});
}

void ActivityModel::updateCall(const Event &event, const QString &parentId)
{
    if (const qsizetype row = rowOf(ToolStatus::callIdOf(event), parentId); row >= 0) {
        m_entries[row].status.apply(event);
        touch(row);
    }
}

void ActivityModel::touch(qsizetype row)
{
    emit dataChanged(index(row), index(row));
}

} // namespace systole
