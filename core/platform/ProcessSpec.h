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
    std::shared_ptr<const MountNamespace> overlay; ///< If it works on a draft.
    bool isSandboxed = false;

    /// As the process sees them.
    FileTree files() const { return overlay ? overlay->files() : FileTree(); }
};

QProcessEnvironment withoutApiKeys(QProcessEnvironment environment);

/// Systole's own environment without model keys, and set so that nothing waits for a terminal.
QProcessEnvironment childEnvironment();

/// The path of a program that Systole itself relies on, or where it would be if installed. It is never taken
/// from the project, where PATH may lead (.venv/bin) and a sandboxed command can write.
QString findHelper(const QString &name, const QString &projectRoot);

} // namespace systole
