#pragma once

#include "core/platform/MountNamespace.h"

#include <QProcessEnvironment>

#include <QMap>
#include <functional>

namespace systole {

class ChildProcess;

/// The descriptors that a child process gets as its standard input, output and error.
struct StandardStreams {
    int input = -1;
    int output = -1;
    int error = -1;
};

struct ProcessSpec {
    using Starter =
        std::function<Result<std::unique_ptr<ChildProcess>>(const ProcessSpec &, const StandardStreams &)>;

    QString program;
    QStringList arguments;
    QString workingFolder;
    QProcessEnvironment environment;
    std::shared_ptr<const MountNamespace> overlay; ///< Set if the process runs in a draft.
    Starter startInSandbox; ///< Set by Sandbox::wrap(). Only ChildProcess can start such a process.
    /// If true, the process cannot write to the overlay's .git, since a commit there would be lost.
    bool hasReadOnlyGitFolder = false;

    /// Returns the files as the process sees them.
    FileTree files() const { return overlay ? overlay->files() : FileTree(); }
};

QProcessEnvironment withoutApiKeys(QProcessEnvironment environment);
void addVariables(QProcessEnvironment &environment, const QMap<QString, QString> &variables);

/// Returns Systole's own environment without API keys, and configured so that no program waits for a
/// terminal.
QProcessEnvironment childEnvironment();

/// Returns the path of a program that Systole itself relies on, or its path in /usr/bin if it is not found.
/// PATH entries inside the project, such as .venv/bin, are skipped because a sandboxed command can write
/// there.
QString findHelper(const QString &name, const QString &projectRoot);

} // namespace systole
