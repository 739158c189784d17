#pragma once

#include "core/calls/Decision.h"
#include "core/calls/SeenFiles.h"
#include "core/conversation/Message.h"
#include "core/conversation/Todo.h"
#include "core/permissions/PermissionChain.h"
#include "core/process/Shell.h"
#include "core/protocol/Approval.h"
#include "core/protocol/ToolKind.h"
#include "core/workspace/Workspace.h"

#include <QFuture>
#include <QThreadPool>

#include <QPointer>
#include <stop_token>

namespace systole {

class GuardedRunner;
class ToolRegistry;

/// The result of a tool call.
struct ToolOutput {
    CallReport report;
    QString text; ///< The text that the model receives.
    QList<Image> images;

    /// If set, returns the same result with a text of about `maxLength` that ends early, and says how to go
    /// on.
    std::function<ToolOutput(qsizetype maxLength)> shortenedTo;

    // The next two members take effect only once the result is in the conversation.
    std::optional<ReadRange> readRange;
    std::optional<QList<Todo>> todos;

    bool endsTurn = false; ///< True if a hook has ended the turn. `text` then holds the hook's reason.
    /// Why the checkpoint before a command failed. If this is not empty, the command has not run, and its
    /// permissions must be checked again.
    QString checkpointProblem;

    TrialPtr trial; ///< Set if the command ran on trial. Its changes have yet to be judged.
    QPointer<ShellJob> trialJob; ///< Set if that command has moved to the background.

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

/// The context for a read-only call. None of its members can change a file.
struct ReadOnlyContext {
    const WorkspaceView &workspace;
    QString path; ///< Invocation::path, resolved and permitted.
    /// Returns true if searches must skip `path`. Safe to call on any thread.
    std::function<bool(const QString &path)> isHidden;
    QThreadPool &pool;
    QObject *owner; ///< The parent of the processes and watchers that the call starts.
    std::stop_token stop;
};

/// The context for a call that may have side effects.
struct SideEffectContext {
    Action action; ///< The action that the permission checks allowed.
    const Policy &policy;
    Shell &shell;
    GuardedRunner &runner;
    Clock &clock;
    QObject *owner;
    std::stop_token stop;
    /// Shows the user the end of the output so far, in place of what was shown before.
    std::function<void(const QString &tail)> showOutput;
    std::function<QFuture<Decision>(const ApprovalRequest::Subject &)> ask;
    QString callId;
    QString agentId; ///< The id of the subagent that makes the call, if any.
    bool sharesWorkingDirectory = true; ///< See ToolEnvironment::sharesWorkingDirectory.
    TrialPtr trial; ///< See ToolEnvironment::trial.
    bool readsAreWatched = false; ///< See ToolEnvironment::readsAreWatched().
    const ToolRegistry *tools = nullptr; ///< The tools of the agent that makes the call.
};

/// The versions of a file that an edit starts from.
struct EditBase {
    /// The current contents, including earlier edits of the batch. Empty for a new file.
    std::optional<TextFile> current;
    std::optional<TextFile> seen; ///< The contents that the model knows, if it has seen the whole file.
    std::optional<TextFile> lastRead; ///< The contents at the last read, even if only a part was shown.
};

/// The new contents that an edit proposes for a file.
struct Proposal {
    TextFile file;
    QString remark; ///< A note for the model if the contents differ from what it asked for.
};

/// Work that only reads. It runs concurrently with other read-only work, even while the response streams.
struct ReadOnlyWork {
    std::function<QFuture<ToolOutput>(const ReadOnlyContext &)> run;
};

/// Work that computes a file's new contents on the thread pool. The executor writes the file after a
/// decision.
struct EditWork {
    std::function<Result<Proposal>(const EditBase &)> run;
};

/// Work that may have side effects. It runs only after the response is complete.
struct SideEffectWork {
    std::function<QFuture<ToolOutput>(const SideEffectContext &)> run;
    bool runsAlone = true; ///< May be false only if the work changes no file.
};

/// A tool call whose input has been validated and parsed.
struct Invocation {
    QString subject; ///< The pattern or command that the user sees. If empty, the path is shown.
    QString purpose; ///< The model's description of a command's purpose, or the text of its plan.
    QString ruleSubject; ///< The text that permission rules are matched against, if not `subject`.
    Action::Kind action = Action::Kind::Internal;
    QString path;
    QString command;
    Confinement confinement = Confinement::Sandbox; ///< The confinement that the model asks for.
    // These members are described in Action.
    bool mayRunOnTrial = false;
    QStringList wantedPaths;
    QStringList hosts;
    int forwardedPort = 0;
    bool wantsSecrets = false; ///< True if the model asks for the real values in the project's .env files.
    bool claimsReadOnly = false; ///< True if the MCP server declares the tool read-only.
    std::variant<ReadOnlyWork, EditWork, SideEffectWork> work;

    /// Returns the text that identifies the call to the user.
    QString label(const WorkspaceView &workspace) const;
};

/// The interface of a tool that the model can call.
class Tool
{
public:
    virtual ~Tool() = default;

    virtual ToolDefinition definition() const = 0;
    virtual ToolKind kind() const = 0;
    /// Returns true if the tool may be left out of requests, for the model to look up when it needs it.
    virtual bool mayBeDeferred() const { return false; }

    /// Parses `input`, which fits the tool's schema. Must have no side effects and must not access files.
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
