#pragma once

#include "core/git/TrackedFiles.h"
#include "core/permissions/Policy.h"
#include "core/process/ToolCaches.h"
#include "core/sandbox/MountPlan.h"

#include <QSet>

#include <mutex>

namespace systole {

/// Runs a session's commands in the sandbox, turning the Policy into the files that a command may see and
/// change. This class is thread-safe, and its functions block.
class SessionSandbox
{
public:
    struct Options {
        NetworkPtr network; ///< Null for sharedNetwork().
        bool readOnly = false; ///< True if the project is read-only too.
        bool mayExport = false; ///< True if the process may write to environmentFile().
        bool isTrusted = true; ///< False if nobody has approved the process. See ToolCaches.
        QStringList maskedFolders; ///< The folders below which the values in private .env files are masked.
        QStringList view; ///< The paths to show read-only: sandboxView(), and any that were granted.
    };

    /// `shown` lists the session's own files, which commands may read.
    SessionSandbox(const Locations &locations, const QString &projectRoot, const QString &sessionId,
                   const QStringList &shown);
    /// Removes the private /tmp.
    ~SessionSandbox();

    /// Returns the host folder that sandboxed commands see as /tmp.
    QString privateTmp() const;
    /// Returns the file in which a sandboxed hook may export variables. Only sandboxed commands read this
    /// file.
    QString environmentFile() const;

    /// Returns the folder for the upper layers of trials. Commands do not see it.
    QString trialsFolder() const;

    /// Returns true if commands can run on trial. Only the first call mounts an overlay to find out.
    bool supportsTrials();

    /// Returns the network that the session's commands share.
    Result<NetworkPtr> sharedNetwork();

    /// Returns the variables in `environment` that sandboxed commands do not get.
    static QStringList withheldVariables(const QProcessEnvironment &environment, const Policy &policy);

    /// Returns an error if the sandbox does not work. Only the first call tests the sandbox.
    Result<void> check();

    /// Keeps the repositories and agents' configuration among `paths` read-only for later commands. Returns
    /// the paths that were not protected before.
    QStringList protectPaths(const QStringList &paths);

    /// Returns a ProcessSpec that runs `spec` in the sandbox. Fails if check() does, or if the policy needs
    /// too many mounts.
    Result<ProcessSpec> wrap(ProcessSpec spec, const Policy &policy, const Options &options);

    /// Returns true if a process from wrap() sees a masked .env file.
    static bool masksFiles(const ProcessSpec &spec);
    Result<OverlayPtr> mountOverlay(const Overlay::Layers &layers);

private:
    Result<void> open();
    ToolCaches cachesFor(bool isTrusted) const;
    void grantOwnFolders(MountPlan &plan, const Policy &policy, const ToolCaches &caches) const;
    void showConfigWithoutSecrets(MountPlan &plan, const Policy &policy) const;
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
    std::once_flag m_tryingOverlay;
    bool m_supportsTrials = false;
    std::optional<Sandbox> m_sandbox;
    FileDescriptor m_lock;
    std::mutex m_mutex;
    QSet<QString> m_guarded;
    IndexCopy m_indexCopy{m_folder + QStringLiteral("/index")};
};

} // namespace systole
