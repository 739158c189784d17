#pragma once

#include "core/platform/FileTree.h"

namespace systole {

/// A separate view of the file system in which a child process can be started.
class MountNamespace
{
public:
    virtual ~MountNamespace() = default;

    /// Returns the files as a process inside the namespace sees them.
    virtual const FileTree &files() const = 0;

    /// Drops the kernel's cached view of the project. Otherwise the namespace would keep showing the old
    /// version of a file that the user has replaced.
    virtual void refresh() const = 0;

    /// Joins the namespace and changes to `folder`. Call this in a child process, between fork and exec.
    /// Returns false on failure.
    virtual bool enter(const char *folder) const = 0;
};

} // namespace systole
