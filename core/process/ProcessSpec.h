#pragma once

#include "core/process/Overlay.h"

#include <QProcessEnvironment>

#include <functional>

namespace systole {

struct ProcessSpec {
    enum class Isolation { None, SandboxWithNetwork, Sandbox };

    QString program;
    QStringList arguments;
    QString workingFolder;
    QProcessEnvironment environment;
    std::function<void()> beforeExec; ///< Runs in the child, after the fork.
    OverlayPtr overlay; ///< If it works on a draft.
    Isolation isolation = Isolation::None; ///< What `beforeExec` and `program` bring about.
    /// Tells apart the files that a sandbox mounts on. One that is saved in the place of another is not
    /// covered.
    QByteArrayList mountPoints;

    /// As the process sees them.
    FileTree files() const { return overlay ? overlay->files() : FileTree(); }
    bool startsLike(const ProcessSpec &other) const;
};

QProcessEnvironment withoutApiKeys(QProcessEnvironment environment);

/// Systole's own environment without model keys, and set so that nothing waits for a terminal.
QProcessEnvironment childEnvironment();

/// The path of a program that Systole itself relies on, or where it would be if installed. It is never taken
/// from the project, where PATH may lead (.venv/bin) and a sandboxed command can write.
QString findHelper(const QString &name, const QString &projectRoot);

} // namespace systole
