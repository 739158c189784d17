#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"
#include "core/workspace/FileMove.h"
#include "core/workspace/FileWrite.h"

namespace systole {

/// Makes a set of writes atomic, even across a crash, by saving them to a journal before the first write
/// begins. An UndoJournal locks the journal folder against every other session, in any process.
class UndoJournal
{
public:
    /// Waits for the lock, and then undoes any writes that a crash left half applied.
    static Result<UndoJournal> lock(const QString &folder);

    /// Undoes any writes that a crash left half applied, except in files that were changed since. Returns
    /// messages for the user.
    static QStringList recover(const QString &folder);

    /// Performs all of `writes` and `moves`, or undoes them after a failure. If the undo fails too, the
    /// journal entry stays for the next lock() or recover().
    Result<void> perform(const QList<FileWrite> &writes, const FileMoves &moves) const;

    /// Saves `writes` as a journal entry and returns the entry's path. This is the first step of perform().
    Result<QString> record(const QList<FileWrite> &writes, const FileMoves &moves = {}) const;

private:
    UndoJournal(const QString &folder, FileDescriptor lock);

    QString m_folder;
    FileDescriptor m_lock;
    QStringList m_recoveryReports;
};

} // namespace systole
