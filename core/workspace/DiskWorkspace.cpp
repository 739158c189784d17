#include "core/workspace/DiskWorkspace.h"

#include "core/workspace/UndoJournal.h"

#include <QFile>
#include <QMap>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// An edit writes through hard links, so a second would erase the first.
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

DiskWorkspace::DiskWorkspace(const QString &root, const QString &journalFolder)
    : m_root(root)
    , m_journalFolder(journalFolder)
{
}

ProcessSpec DiskWorkspace::process(const QString &program, const QStringList &arguments) const
{
    return {program, arguments, m_root, childEnvironment()};
}

Result<void> DiskWorkspace::apply(const ChangeSet &changes)
{
    if (changes.isEmpty())
        return {};
    if (auto distinct = checkNoFileTwice(changes); !distinct)
        return distinct;
    const auto journal = UndoJournal::lock(m_journalFolder);
    if (!journal)
        return fail(journal);

    const auto writes = writesFor(changes);
    return writes ? journal->perform(*writes) : fail(writes);
}

} // namespace systole
