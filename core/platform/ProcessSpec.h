#pragma once

#include "core/platform/MountNamespace.h"

#include <QProcessEnvironment>

#include <functional>

namespace systole {

struct ProcessSpec {
    QString program;
    QStringList arguments;
    QString workingFolder;
    QProcessEnvironment environment;
    std::function<void()> beforeExec; ///< Runs in the child, after the fork.
    std::shared_ptr<const MountNamespace> overlay; ///< Set if the process runs in a draft.
    bool isSandboxed = false; ///< Set by Sandbox::wrap(). Setting it does not confine the process.

    /// Returns the files as the process sees them.
    FileTree files() const { return overlay ? overlay->files() : FileTree(); }
};

QProcessEnvironment withoutApiKeys(QProcessEnvironment environment);

/// Returns Systole's own environment without API keys, and configured so that no program waits for a
/// terminal.
QProcessEnvironment childEnvironment();

/// Returns the path of a program that Systole itself relies on, or its path in /usr/bin if it is not found.
/// PATH entries inside the project, such as .venv/bin, are skipped because a sandboxed command can write
/// there.
QString findHelper(const QString &name, const QString &projectRoot);

} // namespace systole
