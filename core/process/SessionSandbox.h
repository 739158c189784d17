#pragma once

#include "core/permissions/Policy.h"
#include "core/sandbox/MountPlan.h"

#include <QSet>

#include <mutex>

namespace systole {

/// A session's sandbox: turns the policy into what a command may see and change. Safe to use from any thread,
/// and everything in it blocks.
class SessionSandbox
{
public:
    struct Options {
        bool network = false;
        bool readOnly = false; ///< The project too.
        bool mayExport = false; ///< To environmentFile().
        QStringList maskedFolders; ///< The values in the private .env files below these are masked.
    };

    /// `shown` are the session's own files, which commands may read.
    SessionSandbox(const Locations &locations, const QString &projectRoot, const QString &sessionId,
                   const QStringList &shown);
    /// Removes the private /tmp.
    ~SessionSandbox();

    QString privateTmp() const;
    /// Where a hook in the sandbox may leave exports, which only commands in the sandbox read.
    QString environmentFile() const;

    /// Whether the sandbox works. It is tried once.
    Result<void> check();

    /// Those of `paths` that are repositories or agents' configuration stay read-only from now on. Gives
    /// those that did not already.
    QStringList protectPaths(const QStringList &paths);

    Result<ProcessSpec> wrap(ProcessSpec spec, const Policy &policy, const Options &options);

    /// Whether a process from wrap() sees a masked .env file.
    static bool masksFiles(const ProcessSpec &spec);
    Result<OverlayPtr> mountOverlay(const Overlay::Layers &layers);

private:
    Result<void> open();
    void grantOwnFolders(MountPlan &plan, const Policy &policy) const;
    void guardConfiguration(MountPlan &plan, const Policy &policy);
    void hideSecrets(MountPlan &plan, const Policy &policy);
    Result<int> maskEnvFiles(MountPlan &plan, const Policy &policy, const QStringList &folders) const;
    void redirectLfs(MountPlan &plan, QProcessEnvironment &environment) const;

    Locations m_locations;
    QString m_root;
    QString m_folder;
    QString m_toolCache;
    QStringList m_shown;

    std::once_flag m_opening;
    Result<void> m_state;
    std::optional<Sandbox> m_sandbox;
    FileDescriptor m_lock;
    std::mutex m_mutex;
    QSet<QString> m_guarded;
};

} // namespace systole
