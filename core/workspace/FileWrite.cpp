#include "core/workspace/FileWrite.h"

#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QFileInfo>
#include <QSet>

#include <ranges>

#include <fcntl.h>
#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = FileState::Kind;

Result<void> writeFile(const QString &path, const QByteArray &name, const FileState &state, bool inPlace)
{
    const int ownerOnly = S_IRUSR | S_IWUSR;
    if (inPlace && state.mode)
        ::lchmod(name.constData(), *state.mode | ownerOnly);
    const FileDescriptor file(::open(
        name.constData(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | (inPlace ? 0 : O_CREAT | O_EXCL),
        state.mode ? ownerOnly : DEFFILEMODE));
    if (!file)
        return systemFailure(path);
    // Truncating last keeps the old blocks allocated, so that a full disk cannot prevent an undo.
    if (auto written = writeAll(file.get(), state.bytes, path); !written)
        return written;
    if (::ftruncate(file.get(), state.bytes.size()) != 0)
        return systemFailure(path);
    // fchmod() fails for another user's file, whose mode cannot have changed.
    if (state.mode)
        ::fchmod(file.get(), *state.mode);
    return {};
}

Kind kindOf(const struct stat &status)
{
    return S_ISDIR(status.st_mode) ? Kind::Folder : S_ISREG(status.st_mode) ? Kind::File : Kind::Link;
}

Result<void> put(const QString &path, const FileState &state, const FileTree &files)
{
    // A symlink added to the path since the approval would send the bytes to an unapproved location.
    const auto pinned = files.pin(path);
    if (!pinned)
        return fail(pinned);
    const QByteArray &name = pinned->name;
    struct stat status = {};
    const Kind present = ::lstat(name.constData(), &status) == 0 ? kindOf(status) : Kind::Missing;
    // Restoring a full state (one with a mode) must not write through a hard link that a command has made
    // since.
    const bool stays = present == state.kind && present != Kind::Link
        && (present != Kind::File || !state.mode || status.st_nlink == 1);
    if (!stays && present != Kind::Missing && ::remove(name.constData()) != 0) {
        if (errno != ENOTEMPTY)
            return systemFailure(path);
        return state.exists()
            ? fail(
                  ErrorKind::Conflict,
                  u"The folder %1 is to be replaced, but other files are still in it, such as ignored ones. Move those away."_s
                      .arg(path))
            : Result<void>();
    }

    if (state.kind == Kind::File)
        return writeFile(path, name, state, stays);
    if (state.kind == Kind::Link && ::symlink(state.bytes.constData(), name.constData()) != 0)
        return systemFailure(path);
    if (state.kind == Kind::Folder && !stays && ::mkdir(name.constData(), ACCESSPERMS) != 0)
        return systemFailure(path);
    // The folder must stay writable until its files have been written.
    if (state.kind == Kind::Folder && state.mode)
        ::lchmod(name.constData(), *state.mode | S_IRWXU);
    return {};
}

/// Returns true if each byte equals the byte at that offset in `before` or `after`. An interrupted write
/// leaves such a mixture, and so does an interrupted undo.
bool isMixtureOf(QByteArrayView bytes, QByteArrayView before, QByteArrayView after)
{
    for (qsizetype index = 0; index < bytes.size(); ++index) {
        const auto isIn = [&](QByteArrayView version) {
            return index < version.size() && version[index] == bytes[index];
        };
        if (!isIn(before) && !isIn(after))
            return false;
    }
    return true;
}

/// Syncing a whole file system waits for other programs' writes too, so it pays only for many files.
Result<void> syncAll(const QSet<QString> &names)
{
    constexpr qsizetype maxSingleSyncs = 32;
    QSet<dev_t> syncedDevices;
    for (const QString &name : names) {
        const FileDescriptor file(
            ::open(QFile::encodeName(name).constData(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
        struct stat status = {};
        if (::fstat(file.get(), &status) != 0 || syncedDevices.contains(status.st_dev))
            continue;
        const bool syncsDevice = names.size() > maxSingleSyncs;
        if (syncsDevice)
            syncedDevices.insert(status.st_dev);
        // Some file systems cannot sync a folder, and report that with EINVAL.
        if ((syncsDevice ? ::syncfs(file.get()) : ::fdatasync(file.get())) != 0 && errno != EINVAL)
            return systemFailure(name);
    }
    return {};
}

/// Sets the modes of folders, and syncs the files and the folders that gained or lost an entry. This step
/// comes last, because a read-only folder could not be filled otherwise.
Result<void> finish(const QList<FileWrite> &writes, FileState FileWrite::*wanted)
{
    QSet<QString> changed;
    for (const FileWrite &write : writes | std::views::reverse) {
        const FileState &state = write.*wanted;
        if (state.kind == Kind::File)
            changed.insert(write.files.nameOf(write.path));
        if (state.kind == Kind::Folder && state.mode
            && write.progress() != FileWrite::Progress::ChangedByOthers) {
            if (const auto pinned = write.files.pin(write.path))
                ::lchmod(pinned->name.constData(), *state.mode);
        }
        for (const QString &path :
             write.mayReplace() ? write.newFolders + QStringList{write.path} : QStringList())
            changed.insert(write.files.nameOf(QFileInfo(path).path()));
    }
    return syncAll(changed);
}

} // namespace

Result<void> FileWrite::perform() const
{
    for (const QString &folder : newFolders) {
        const auto pinned = files.pin(folder);
        if (!pinned)
            return fail(pinned);
        if (::mkdir(pinned->name.constData(), ACCESSPERMS) != 0 && errno != EEXIST)
            return systemFailure(folder);
    }
    return put(path, after, files);
}

bool FileWrite::mayReplace() const
{
    return before.kind != after.kind || after.kind == Kind::Link || before.mode || after.mode;
}

Result<void> FileWrite::undo() const
{
    if (const Progress reached = progress(); reached == Progress::Torn || reached == Progress::Done) {
        if (auto restored = put(path, before, files); !restored)
            return restored;
    }
    for (const QString &folder : newFolders | std::views::reverse) {
        // rmdir() fails, as intended, if the folder has gained other entries.
        if (const auto pinned = files.pin(folder))
            ::rmdir(pinned->name.constData());
    }
    return {};
}

FileWrite::Progress FileWrite::progress() const
{
    const auto now = FileState::read(path, files);
    if (!now)
        return Progress::ChangedByOthers;
    if (now->matches(after))
        return Progress::Done;
    if (now->matches(before))
        return Progress::NotStarted;
    const auto bytesOf = [](const FileState &state) {
        return state.kind == Kind::File ? state.bytes : QByteArray();
    };
    bool isTorn = false;
    if (!now->exists())
        isTorn = mayReplace();
    else if (now->kind == Kind::Folder)
        isTorn = before.kind == Kind::Folder || after.kind == Kind::Folder;
    else if (now->kind == Kind::File && (before.kind == Kind::File || after.kind == Kind::File))
        isTorn = (mayReplace() || now->bytes.size() >= std::min(before.bytes.size(), after.bytes.size()))
            && isMixtureOf(now->bytes, bytesOf(before), bytesOf(after));
    return isTorn ? Progress::Torn : Progress::ChangedByOthers;
}

Result<void> performAll(const QList<FileWrite> &writes)
{
    for (const FileWrite &write : writes) {
        if (auto performed = write.perform(); !performed)
            return performed;
    }
    return finish(writes, &FileWrite::after);
}

Result<void> undoAll(const QList<FileWrite> &writes)
{
    Result<void> outcome;
    for (const FileWrite &write : writes | std::views::reverse) {
        if (const auto undone = write.undo(); !undone)
            outcome = undone;
    }
    return outcome ? finish(writes, &FileWrite::before) : outcome;
}

} // namespace systole
