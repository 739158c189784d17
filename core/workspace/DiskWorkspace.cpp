#include "core/workspace/DiskWorkspace.h"

#include "core/workspace/UndoJournal.h"

#include <QFile>
#include <QMap>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// An edit writes through hard links, so editing one file under two names would erase the first edit.
Result<void> checkNoFileTwice(const ChangeSet &changes)
{
    QMap<std::pair<dev_t, ino_t>, QString> names;
    for (const FileChange &change : changes) {
        struct stat status = {};
        if (change.after().mode || !change.after().exists()
            || ::lstat(QFile::encodeName(change.path()).constData(), &status) != 0)
            continue;
        if (const QString other = std::exchange(names[{status.st_dev, status.st_ino}], change.path());
            !other.isEmpty())
            return fail(ErrorKind::Conflict,
                        u"%1 and %2 are hard links to one file. Make all changes through one name."_s.arg(
                            other, change.path()));
    }
    return {};
}

} // namespace

DiskWorkspace::DiskWorkspace(const QString &root, const QString &journalFolder,
                             const QStringList &formerRoots)
    : m_root(root)
    , m_journalFolder(journalFolder)
    , m_formerRoots(formerRoots)
{
}

ProcessSpec DiskWorkspace::process(const QString &program, const QStringList &arguments) const
{
    return {program, arguments, m_root, childEnvironment()};
}

Result<void> DiskWorkspace::apply(const ChangeSet &changes, const FileMoves &moves)
{
    if (changes.isEmpty() && moves.isEmpty())
        return {};
    if (auto distinct = checkNoFileTwice(changes); !distinct)
        return distinct;
    const auto journal = UndoJournal::lock(m_journalFolder);
    if (!journal)
        return fail(journal);

    const auto writes = writesFor(changes);
    if (!writes)
        return fail(writes);
    // The model may still use the paths that it learnt earlier in the conversation.
    for (const FileWrite &write : *writes) {
        for (const QString &former : m_formerRoots) {
            if (write.newFolders.contains(former))
                return fail(ErrorKind::NotFound,
                            u"The project was moved from %1 to %2."_s.arg(former, m_root));
        }
    }
    return journal->perform(*writes, moves);
}

} // namespace systole
