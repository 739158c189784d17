#include "core/workspace/DiskWorkspace.h"

#include "core/base/Files.h"
#include "core/workspace/UndoJournal.h"

#include <QFileInfo>
#include <QMap>

#include <filesystem>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxSymlinks = 40;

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

Result<QString> DiskWorkspace::resolve(const QString &path) const
{
    if (path.contains(QChar::Null))
        return fail(ErrorKind::InvalidInput, u"A path cannot hold a NUL character."_s);

    // realpath() gives up on a path that does not exist yet, and with it on a dangling link that points out
    // of the project.
    QStringList ahead = path.split(u'/', Qt::SkipEmptyParts);
    QString resolved;
    for (int links = 0; !ahead.isEmpty();) {
        const QString name = ahead.takeFirst();
        if (name == u"..")
            resolved.truncate(resolved.lastIndexOf(u'/'));
        if (name == u".." || name == u'.')
            continue;

        const QString next = resolved + u'/' + name;
        std::error_code notALink;
        const auto link = std::filesystem::read_symlink(QFile::encodeName(next).toStdString(), notALink);
        if (notALink) {
            resolved = next;
            continue;
        }
        // These lead elsewhere for each process.
        if (next == u"/proc/self" || next == u"/proc/thread-self")
            return fail(ErrorKind::InvalidInput,
                        u"%1 leads through /proc/self, which is not followed."_s.arg(path));
        if (++links > maxSymlinks)
            return fail(ErrorKind::Io, u"%1: too many levels of symbolic links"_s.arg(path));
        if (link.is_absolute())
            resolved.clear();
        ahead = QFile::decodeName(link.c_str()).split(u'/', Qt::SkipEmptyParts) + ahead;
    }
    return resolved.isEmpty() ? u"/"_s : resolved;
}

FileStatus DiskWorkspace::status(const QString &path) const
{
    using enum FileStatus::Kind;
    struct stat found = {};
    if (::stat(QFile::encodeName(path).constData(), &found) != 0)
        return {};
    return {S_ISDIR(found.st_mode)       ? Folder
                : S_ISREG(found.st_mode) ? File
                                         : Special,
            Milliseconds(found.st_mtim.tv_sec * 1000 + found.st_mtim.tv_nsec / 1'000'000), found.st_size};
}

Result<QByteArray> DiskWorkspace::read(const QString &path) const
{
    return readRegularFile(path, maxFileBytes);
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

    QList<FileWrite> writes;
    for (const FileChange &change : changes) {
        if (auto unchanged = checkUnchanged(change); !unchanged)
            return unchanged;
        writes.append({change.path(), change.before(), change.after(), missingFoldersAbove(change.path())});
    }
    return journal->perform(writes);
}

Result<void> DiskWorkspace::checkUnchanged(const FileChange &change) const
{
    const auto now = stateOf(change.path());
    if (!now)
        return fail(now);
    if (now->matches(change.before()))
        return {};
    return fail(ErrorKind::Conflict, u"%1 was changed elsewhere in the meantime."_s.arg(change.path()));
}

} // namespace systole
