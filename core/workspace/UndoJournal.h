#pragma once

#include "core/platform/FileDescriptor.h"
#include "core/workspace/FileWrite.h"

namespace systole {

/// Makes a set of writes all or nothing, even across a crash, by putting them on disk before the first
/// begins. Holding one locks the folder against every other session, in this process or another.
class UndoJournal
{
public:
    /// Waits for the lock, and then takes back what a crash left half applied.
    static Result<UndoJournal> lock(const QString &folder);

    /// Takes back what a crash left half applied, except in files that were changed since. Returns what the
    /// user should be told.
    static QStringList recover(const QString &folder);

    Result<void> perform(const QList<FileWrite> &writes) const;

    /// The first step of perform(). Returns the entry's path.
    Result<QString> record(const QList<FileWrite> &writes) const;

private:
    UndoJournal(const QString &folder, FileDescriptor lock);

    QString m_folder;
    FileDescriptor m_lock;
    QStringList m_recoveryReports;
};

} // namespace systole
