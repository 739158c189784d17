#pragma once

#include "core/tools/AgentTool.h"

namespace systole {

/// The fields of a shared task that a call sets. Those that it leaves alone are unset or empty.
struct TaskChange {
    QString id;
    std::optional<QString> subject;
    std::optional<QString> description;
    std::optional<QString> activeForm;
    std::optional<QString> owner;
    std::optional<Todo::Status> status;
    bool deletes = false;
    QStringList blocks;
    QStringList blockedBy;
    QVariantMap metadata; ///< A null value removes its key.
};

/// The interface through which tools reach a session's teammates and their shared tasks.
class TeamService
{
public:
    virtual ~TeamService() = default;

    /// The future finishes as soon as the teammate has its draft.
    virtual QFuture<ToolOutput> startTeammate(const SubagentTask &task, const SideEffectContext &context) = 0;
    /// Returns false if no teammate of this name is working.
    virtual bool stopTeammate(const QString &name) = 0;
    virtual QFuture<ToolOutput> sendMessage(const QString &to, const QString &text,
                                            const SideEffectContext &context) = 0;
    /// Creates a task if `change` has no id.
    virtual QFuture<ToolOutput> changeTask(const TaskChange &change, const SideEffectContext &context) = 0;
    /// Describes one task, or lists all if `id` is empty.
    virtual QFuture<ToolOutput> describeTasks(const QString &id, const SideEffectContext &context) = 0;
};

/// Returns TaskCreate, TaskUpdate, TaskList, TaskGet and SendMessage.
QList<std::shared_ptr<const Tool>> teamTools(TeamService *team);

} // namespace systole
