#pragma once

#include "core/base/FileTree.h"

#include <QCoreApplication>

namespace systole {

/// An overlay file system on a project's own path, in a mount namespace of its own. What is written there
/// goes to the upper layer. It lasts for as long as this does, or a process in it.
class Overlay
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

    const FileTree &files() const { return m_files; }

    /// Has the kernel forget what it knew of the project. A file that the user has replaced would otherwise
    /// stay as it was.
    void refresh() const;

    /// For a child between fork and exec: joins the user and mount namespaces, and goes to `folder`.
    bool enter(const char *folder) const;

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
