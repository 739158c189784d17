#pragma once

#include <QStringList>

namespace systole {

/// A git command without the options that come before its verb.
struct GitCall {
    QStringList arguments;
    QString folder = QStringLiteral("."); ///< From -C.
    bool isConfigured = false; ///< By -c or the like, and so may do anything.

    static GitCall of(const QStringList &arguments);

    /// For a call that is not known to only read.
    bool writesToGitFolder() const;
};

} // namespace systole
