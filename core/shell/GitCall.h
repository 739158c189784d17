#pragma once

#include <QStringList>

namespace systole {

/// A git command with the options before its subcommand removed.
struct GitCall {
    QStringList arguments; ///< The program's name, then the subcommand and its arguments.
    QString folder = QStringLiteral("."); ///< The folder given with -C.
    bool isConfigured = false; ///< True if -c or a similar option is given, so that the call may do anything.

    static GitCall of(const QStringList &arguments);

    /// Returns true if the call writes to the .git folder. Use this only for a call that is not known to be
    /// read-only.
    bool writesToGitFolder() const;
};

} // namespace systole
