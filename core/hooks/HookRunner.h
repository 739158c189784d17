#pragma once

#include "core/base/Activity.h"
#include "core/base/NewId.h"
#include "core/checkpoints/Checkpoints.h"
#include "core/hooks/Hook.h"
#include "core/hooks/HookOutcome.h"
#include "core/process/GuardedRunner.h"
#include "core/process/SessionSandbox.h"
#include "core/process/Shell.h"
#include "core/workspace/Workspace.h"

#include <QNetworkAccessManager>

namespace systole {

/// Runs a session's hooks. No hook outlives the runner.
class HookRunner : public QObject
{
    Q_OBJECT

public:
    struct SessionFacts {
        QString id;
        QString transcriptPath;
    };

    struct Parts {
        const WorkspaceView &workspace;
        const Shell &shell;
        const Policy &policy;
        GuardedRunner &runner;
        Activity &activity;
    };

    /// Has a model answer a hook of the type "prompt", given the hook's input.
    using AskModel = std::function<QFuture<Result<QString>>(const HookSettings &, const QByteArray &,
                                                            const std::stop_token &)>;
    HookRunner(const QList<Hook> &hooks, const SessionFacts &session, const Parts &parts);

    /// Runs the same hooks as `other`, on other files.
    HookRunner(const HookRunner &other, const Parts &parts);

    void setHooks(const QList<Hook> &hooks) { m_hooks = hooks; }
    void setAskModel(const AskModel &ask) { m_askModel = ask; }
    void setModel(const QString &id) { m_model = id; }
    /// Gives the hooks that run from now on a new `prompt_id`.
    void beginPrompt() { m_promptId = newId(); }

    bool has(HookEvent event) const;
    /// Returns true if any hook could run before or after a call of `tool`.
    bool watchesTool(const QString &tool) const;
    /// Returns true if a PreToolUse hook matches `tool`, and so may deny its calls.
    bool guardsTool(const QString &tool) const;

    /// Runs the matching hooks in parallel, each distinct command once, and waits for every hook that is not
    /// async.
    QFuture<HookOutcome> run(const HookCall &call, const std::stop_token &stop = {});

    /// Calls run() between two checkpoints, so that a formatter's changes can be rewound together with the
    /// edit.
    QFuture<HookOutcome> runObserved(const HookCall &call, const std::stop_token &stop);

    /// Runs the SessionEnd hooks, and gives the async hooks that still run a moment to finish.
    /// `reason` is passed to HookCall::sessionEnd().
    QFuture<HookOutcome> close(const QString &reason);

signals:
    void started(const systole::HookStarted &hook);
    void finished(const systole::HookFinished &hook);

private:
    struct Ended {
        HookOutcome outcome;
        QString output; ///< The text that the user can look at.
        bool hasRun = true;
    };

    QByteArray inputFor(const HookCall &call) const;
    ProcessSpec processFor(const HookSettings &hook) const;
    QFuture<HookOutcome> runMatching(const HookCall &call, const std::stop_token &stop);
    bool matchesAny(const HookCall &call) const;
    QFuture<HookOutcome> runOne(const HookSettings &hook, const QByteArray &input,
                                const std::stop_token &stop);

    QFuture<Ended> runOfItsType(const HookSettings &hook, const QByteArray &input,
                                const std::stop_token &stop);
    static Ended endedWith(const HookSettings &hook, const Result<ProcessOutput> &run);
    QList<Hook> m_hooks;
    AskModel m_askModel;
    std::optional<QNetworkAccessManager> m_network; ///< Created for the first hook of the type "http".
    SessionFacts m_session;
    Parts m_parts;
    QList<QFuture<HookOutcome>> m_asyncRuns;
    QFuture<HookOutcome> m_sessionStart = readyFuture(HookOutcome());
    QString m_model;
    QString m_promptId = newId();
    int m_runs = 0;
};

} // namespace systole
