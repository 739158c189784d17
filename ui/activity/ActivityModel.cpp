#include "ui/activity/ActivityModel.h"

#include "core/base/Overloaded.h"

using namespace Qt::StringLiterals;

namespace systole {

using Kind = ActivityModel::Entry::Kind;
using Stage = ToolStatus::Stage;

QString ActivityModel::Entry::verb() const
{
    return kind == Kind::Tool ? status.verb() : kind == Kind::Response ? tr("Model") : tr("Retry");
}

QString ActivityModel::Entry::subject() const
{
    if (kind == Kind::Tool) {
        const bool isPath = status.call.kind == ToolKind::Read || status.call.kind == ToolKind::Edit;
        return isPath ? status.call.subject.section(u'/', -1) : status.call.subject;
    }
    return kind == Kind::Wait ? tr("waiting") : status.summary.isEmpty() ? tr("stream") : status.summary;
}

Icon ActivityModel::Entry::icon() const
{
    return kind == Kind::Wait ? Icon{u"retry"_s, &Theme::faint} : status.stateIcon();
}

void ActivityModel::apply(const Event &event)
{
    const Milliseconds time = event.time;
    const auto running = [time](Kind kind) { return Entry{kind, {.stage = Stage::Running, .began = time}}; };
    std::visit(Overloaded{[&](const TurnStarted &) {
                              beginResetModel();
                              m_entries.clear();
                              m_pauses.clear();
                              m_turnBegan = time;
                              m_turnEnded.reset();
                              endResetModel();
                          },
                          [&](const ResponseStarted &) {
                              finishLast(Kind::Wait, time, ToolOutcome::Succeeded);
                              append(running(Kind::Response));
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
                              blameLastResponse(retry.wait.error);
                              append(running(Kind::Wait));
                          },
                          [&](const ToolQueued &call) { append({Kind::Tool, {.call = call}}); },
                          [&](const ApprovalRequested &) { m_pauses.append({time}); },
                          [&](const ApprovalClosed &) { m_pauses.last().ended = time; },
                          [&](const TurnEnded &ended) {
                              m_turnEnded = time;
                              cancelCalls(time);
                              if (ended.ending.error)
                                  blameLastResponse(*ended.ending.error);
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

void ActivityModel::append(const Entry &entry)
{
    beginInsertRows({}, rowCount(), rowCount());
    m_entries.append(entry);
    endInsertRows();
}

void ActivityModel::finishLast(Kind kind, Milliseconds time, ToolOutcome outcome)
{
    for (qsizetype row = m_entries.size() - 1; row >= 0; --row) {
        if (m_entries[row].kind == kind && m_entries[row].status.stage == Stage::Running) {
            m_entries[row].status.apply({time, ToolFinished{.outcome = outcome}});
            touch(row);
            return;
        }
    }
}

void ActivityModel::cancelCalls(Milliseconds time)
{
    for (qsizetype row = 0; row < m_entries.size(); ++row) {
        if (m_entries[row].status.stage != Stage::Finished) {
            m_entries[row].status.cancel(time);
            touch(row);
        }
    }
}

void ActivityModel::blameLastResponse(const ModelError &error)
{
    for (qsizetype row = m_entries.size() - 1; row >= 0; --row) {
        if (m_entries[row].kind == Kind::Response) {
            ToolStatus &status = m_entries[row].status;
            status.outcome = ToolOutcome::Failed;
            status.summary = error.cause();
            status.output = error.explanation();
            touch(row);
            return;
        }
    }
}

void ActivityModel::updateCall(const Event &event)
{
    const QString callId = ToolStatus::callIdOf(event);
    for (qsizetype row = m_entries.size() - 1; row >= 0 && !callId.isEmpty(); --row) {
        if (m_entries[row].status.call.callId == callId) {
            m_entries[row].status.apply(event);
            touch(row);
            return;
        }
    }
}

void ActivityModel::touch(qsizetype row)
{
    emit dataChanged(index(row), index(row));
}

} // namespace systole
