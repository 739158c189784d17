#pragma once

#include "core/calls/SeenFiles.h"
#include "core/conversation/Message.h"
#include "core/conversation/Todo.h"
#include "core/process/Shell.h"
#include "core/protocol/Approval.h"
#include "core/protocol/ToolKind.h"
#include "core/workspace/Workspace.h"

#include <QFuture>
#include <QThreadPool>

#include "core/calls/Decision.h"
#include "core/permissions/PermissionChain.h"
#include <stop_token>

namespace systole {

class GuardedRunner;

struct ToolOutput {
    CallReport report;
    QString text; ///< For the model.
    QList<Image> images;

    // These take effect only once the result is in the conversation.
    std::optional<ReadRange> readRange;
    std::optional<QList<Todo>> todos;

    bool endsTurn = false; ///< A hook has said so, and `text` is its reason.
    QString checkpointProblem; ///< If set, the command has not run, and has to be judged again.

    static ToolOutput notRun()
    {
        return {{ToolOutcome::Cancelled}, QStringLiteral("Not run: the turn was stopped.")};
    }
    static ToolOutput failure(const QString &text) { return {{ToolOutcome::Failed}, text}; }
    static ToolOutput failure(const Error &error)
    {
        return {{error.kind == ErrorKind::Cancelled ? ToolOutcome::Cancelled : ToolOutcome::Failed},
                error.message};
    }
};

/// What a call that only looks is given. Nothing in it can change a file.
struct ReadOnlyContext {
    const WorkspaceView &workspace;
    QString path; ///< Invocation::path, resolved and permitted.
    std::function<bool(const QString &path)> isHidden; ///< For searches; safe on any thread.
    QThreadPool &pool;
    QObject *owner; ///< For the processes and watchers that the call starts.
    std::stop_token stop;
};

struct SideEffectContext {
    Action action; ///< As it was permitted.
    const Policy &policy;
    Shell &shell;
    GuardedRunner &runner;
    Clock &clock;
    QObject *owner;
    std::stop_token stop;
    std::function<void(const QString &tail)> showOutput;
    std::function<QFuture<Decision>(const ApprovalRequest::Subject &)> ask;
    QString callId;
    QString agentId; ///< Of the subagent that makes the call, if any.
    bool keepsFolder = true; ///< As in ToolEnvironment.
};

/// The file that an edit starts from.
struct EditBase {
    std::optional<TextFile> current; ///< With the earlier edits of its ChangeSet; nothing for a new file.
    std::optional<TextFile> seen; ///< As the model knows it, if it knows all of it.
    std::optional<TextFile> lastRead; ///< As it was then, however little of it was shown.
};

struct Proposal {
    TextFile file;
    QString remark; ///< For the model, if the content is not simply what it asked for.
};

/// Runs beside other such calls, and while the model still streams.
struct ReadOnlyWork {
    std::function<QFuture<ToolOutput>(const ReadOnlyContext &)> run;
};

/// Gives a file's new content; runs on the pool. Writing it is the executor's business, after a decision.
struct EditWork {
    std::function<Result<Proposal>(const EditBase &)> run;
};

/// Runs once the response is complete.
struct SideEffectWork {
    std::function<QFuture<ToolOutput>(const SideEffectContext &)> run;
    bool runsAlone = true; ///< If not, it changes no file.
};

/// A call whose input has been understood.
struct Invocation {
    QString subject; ///< For the user: a pattern or a command. If empty, the path is shown.
    QString purpose; ///< The model's own words: what a command is for, or its plan.
    QString ruleSubject; ///< What rules are tested on, if that is not `subject`.
    Action::Kind action = Action::Kind::Internal;
    QString path;
    QString command;
    Confinement confinement = Confinement::Sandbox; ///< What the model asks for.
    bool wantsSecrets = false;
    bool claimsReadOnly = false;
    std::variant<ReadOnlyWork, EditWork, SideEffectWork> work;

    /// What the user knows the call by.
    QString label(const WorkspaceView &workspace) const;
};

class Tool
{
public:
    virtual ~Tool() = default;

    virtual ToolDefinition definition() const = 0;
    virtual ToolKind kind() const = 0;

    /// `input` fits the schema. This has no effect and touches no file.
    virtual Result<Invocation> prepare(const QJsonObject &input) const = 0;
};

/// A tool whose description and schema are resources/tools/NAME.md and NAME.json.
class BuiltInTool : public Tool
{
public:
    BuiltInTool(const QString &name, ToolKind kind);

    ToolDefinition definition() const final;
    ToolKind kind() const final { return m_kind; }

private:
    QString m_name;
    ToolKind m_kind;
};

} // namespace systole
