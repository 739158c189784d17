#pragma once

#include "core/platform/FileTree.h"

namespace systole {

/// A view of the file system, other than Systole's own, that a child process can be started in.
class MountNamespace
{
public:
    virtual ~MountNamespace() = default;

    /// Returns the files as a process inside sees them.
    virtual const FileTree &files() const = 0;

    /// Makes the kernel forget what it has cached of the project. A file that the user has replaced would
    /// otherwise stay as it was.
    virtual void refresh() const = 0;

    /// Joins the namespace, and goes to `folder`. Call it in a child, between fork and exec.
    virtual bool enter(const char *folder) const = 0;
};

} // namespace systole
