#pragma once

#include "core/platform/FileTree.h"
#include "core/platform/MountNamespace.h"

#include <QCoreApplication>

namespace systole {

/// An overlay file system on a project's own path, in a mount namespace of its own. What is written there
/// goes to the upper layer. It lasts for as long as this does, or a process in it.
class Overlay final : public MountNamespace
{
    Q_DECLARE_TR_FUNCTIONS(Overlay)

public:
    struct Layers {
        QString root;
        QString folder; ///< Holds the upper layer.
        bool isTrial = false; ///< Nothing is synced, not even as it goes.

        QString upper() const { return folder + QStringLiteral("/files"); }
    };

    /// Blocks. The error says what the user can do.
    static Result<std::shared_ptr<const Overlay>> mount(const Layers &layers,
                                                        const FileDescriptor &userNamespace);

    const FileTree &files() const override { return m_files; }
    void refresh() const override;
    bool enter(const char *folder) const override;

private:
    QByteArray m_root;
    dev_t m_device = 0;
    FileTree m_files;
    FileDescriptor m_userNamespace;
    FileDescriptor m_mountNamespace;
    FileDescriptor m_configuration;
};

using OverlayPtr = std::shared_ptr<const Overlay>;

} // namespace systole
