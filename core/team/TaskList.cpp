#include "core/team/TaskList.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/protocol/Teammate.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Status = Todo::Status;

constexpr qsizetype maxTasks = 500;

bool waitsFor(const TaskList &list, const QString &id, const QString &otherId)
{
    QStringList reached{id};
    for (qsizetype index = 0; index < reached.size(); ++index) {
        reached += list.find(reached.at(index)).value_or(Task()).blockedBy;
        reached.removeDuplicates();
    }
    return reached.contains(otherId);
}

Result<void> addBlocker(TaskList &list, const QString &blocked, const QString &blocker)
{
    for (const QString &id : {blocked, blocker}) {
        if (const auto task = list.find(id); !task)
            return fail(task);
    }
    if (waitsFor(list, blocker, blocked))
        return fail(ErrorKind::InvalidInput,
                    u"Tasks %1 and %2 would wait for each other."_s.arg(blocked, blocker));
    QStringList &blockers = std::ranges::find(list.tasks, blocked, &Task::id)->blockedBy;
    blockers.append(blocker);
    blockers.removeDuplicates();
    return {};
}

Result<void> checkMayChange(const TaskList &list, const Task &task, const TaskChange &change,
                            const QString &by)
{
    const bool isOthers = !task.owner.isEmpty() && task.owner != by && by != leadName;
    if (isOthers && (change.status || change.owner || change.deletes))
        return fail(ErrorKind::Conflict, u"Task %1 belongs to %2."_s.arg(task.id, task.owner));
    const QStringList blockers = list.blockersOf(task, change.owner.value_or(by));
    if (change.status == Status::InProgress && !blockers.isEmpty())
        return fail(ErrorKind::Conflict,
                    u"Task %1 is blocked until these are completed and merged: %2."_s.arg(
                        task.id, blockers.join(u", ")));
    return {};
}

void setFields(Task &task, const TaskChange &change, const QString &by)
{
    task.subject = change.subject.value_or(task.subject);
    task.description = change.description.value_or(task.description);
    task.activeForm = change.activeForm.value_or(task.activeForm);
    task.owner = change.owner.value_or(task.owner);
    task.status = change.status.value_or(task.status);
    if (task.owner.isEmpty() && task.status != Status::Pending)
        task.owner = by;
    if (change.status)
        task.unmergedBy = task.status == Status::Completed && by != leadName ? by : QString();
    task.metadata.insert(change.metadata);
    task.metadata.removeIf([](QVariantMap::iterator entry) { return entry->isNull(); });
}

QString lineFor(const TaskList &list, const Task &task, const QString &agent)
{
    QString line = u"#%1 [%2] %3"_s.arg(task.id, todoStatusNames.name(task.status), task.subject);
    if (!task.owner.isEmpty())
        line += u" (owner: %1)"_s.arg(task.owner);
    if (const QStringList blockers = list.blockersOf(task, agent); !blockers.isEmpty())
        line += u" (blocked by %1)"_s.arg(blockers.join(u", "));
    return line;
}

} // namespace

Result<Task> TaskList::update(const TaskChange &change, const QString &by)
{
    TaskList next = *this;
    if (change.id.isEmpty() && tasks.size() == maxTasks)
        return fail(ErrorKind::TooLarge, u"The list holds at most %1 tasks. Delete some."_s.arg(maxTasks));
    const QString id =
        change.id.isEmpty() ? next.tasks.emplace_back(Task{QString::number(++next.lastId)}).id : change.id;
    const auto found = next.find(id);
    Result<void> step = found ? Result<void>() : fail(found);
    for (const QString &blocker : change.blockedBy)
        step = step ? addBlocker(next, id, blocker) : step;
    for (const QString &blocked : change.blocks)
        step = step ? addBlocker(next, blocked, id) : step;
    step = step ? checkMayChange(next, *next.find(id), change, by) : step;
    if (!step)
        return fail(step);

    const auto task = std::ranges::find(next.tasks, id, &Task::id);
    setFields(*task, change, by);
    Task changed = *task;
    if (change.deletes)
        next.tasks.erase(task);
    *this = next;
    return changed;
}

void TaskList::noteMerged(const QString &teammate)
{
    for (Task &task : tasks)
        task.unmergedBy = task.unmergedBy == teammate ? QString() : task.unmergedBy;
}

Result<Task> TaskList::find(const QString &id) const
{
    const auto task = std::ranges::find(tasks, id, &Task::id);
    if (task == tasks.end())
        return fail(ErrorKind::NotFound, u"There is no task %1."_s.arg(id));
    return *task;
}

QStringList TaskList::blockersOf(const Task &task, const QString &agent) const
{
    QStringList blockers = task.blockedBy;
    blockers.removeIf([this, &agent](const QString &id) {
        const auto blocker = find(id);
        return !blocker
            || (blocker->status == Status::Completed
                && (blocker->unmergedBy.isEmpty() || blocker->unmergedBy == agent));
    });
    return blockers;
}

QList<Task> TaskList::inProgressBy(const QString &owner) const
{
    QList<Task> own = tasks;
    own.removeIf(
        [&owner](const Task &task) { return task.owner != owner || task.status != Status::InProgress; });
    return own;
}

QStringList TaskList::readyIds() const
{
    QStringList ids;
    for (const Task &task : tasks) {
        if (task.status == Status::Pending && !task.owner.isEmpty() && blockersOf(task, task.owner).isEmpty())
            ids.append(task.id);
    }
    return ids;
}

QString TaskList::describeAll(const QString &agent) const
{
    QStringList lines;
    for (const Task &task : tasks)
        lines.append(lineFor(*this, task, agent));
    return lines.isEmpty() ? u"There are no tasks."_s : lines.join(u'\n');
}

QString TaskList::describe(const Task &task, const QString &agent) const
{
    QStringList blocked;
    for (const Task &other : tasks) {
        if (other.blockedBy.contains(task.id))
            blocked.append(other.id);
    }
    QStringList lines{lineFor(*this, task, agent), task.description};
    if (!blocked.isEmpty())
        lines.append(u"It blocks: "_s + blocked.join(u", "));
    if (!task.metadata.isEmpty())
        lines.append(u"Metadata: "_s + QString::fromUtf8(toJson(QJsonObject::fromVariantMap(task.metadata))));
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QList<Todo> TaskList::asTodos() const
{
    QList<Todo> todos;
    for (const Task &task : tasks) {
        const bool showsActivity = task.status == Status::InProgress && !task.activeForm.isEmpty();
        QStringList words{task.id + u". "_s + (showsActivity ? task.activeForm : task.subject), task.owner};
        if (const QStringList blockers = blockersOf(task, task.owner); !blockers.isEmpty())
            words.append(QCoreApplication::translate("TaskList", "waits for %1").arg(blockers.join(u", ")));
        words.removeAll(QString());
        todos.append({words.join(u" · "), task.status});
    }
    return todos;
}

} // namespace systole
