#pragma once

#include "core/tools/TeamTools.h"

namespace systole {

struct Task {
    QString id;
    QString subject;
    QString description;
    QString activeForm; ///< Words for the task while it is in progress, such as "Checking the exports".
    QString owner;
    Todo::Status status = Todo::Status::Pending;
    QStringList blockedBy;
    QVariantMap metadata;
    /// The teammate that has completed the task, for as long as that work is only in its own draft.
    QString unmergedBy;
};

/// The tasks that a lead shares with its teammates. All text and all errors are for the model.
struct TaskList {
    QList<Task> tasks;
    int lastId = 0;

    /// Makes the whole change or none of it, and returns the task as it is afterwards. `by` names the caller.
    Result<Task> update(const TaskChange &change, const QString &by);
    void noteMerged(const QString &teammate);

    Result<Task> find(const QString &id) const;
    /// Returns the ids of the tasks whose results `agent` does not see yet, and that `task` needs.
    QStringList blockersOf(const Task &task, const QString &agent) const;
    QList<Task> inProgressBy(const QString &owner) const;
    /// Returns the ids of the pending tasks that have an owner, and that nothing blocks.
    QStringList readyIds() const;

    QString describeAll(const QString &agent) const;
    QString describe(const Task &task, const QString &agent) const;
    QList<Todo> asTodos() const;
};

} // namespace systole
