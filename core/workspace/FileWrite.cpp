#include "core/workspace/FileWrite.h"

#include "core/base/Files.h"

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
    // Truncating last keeps the old blocks allocated, so that a full disk cannot stop the way back.
    if (auto written = writeAll(file, state.bytes, path); !written)
        return written;
    if (::ftruncate(file.get(), state.bytes.size()) != 0 || ::fdatasync(file.get()) != 0)
        return systemFailure(path);
    if (state.mode)
        ::fchmod(file.get(), *state.mode); // Refused for another user's file, whose mode cannot have changed.
    return {};
}

Kind kindOf(const struct stat &status)
{
    return S_ISDIR(status.st_mode) ? Kind::Folder : S_ISREG(status.st_mode) ? Kind::File : Kind::Link;
}

Result<void> put(const QString &path, const FileState &state, const FileTree &files)
{
    // A link put in the path since the decision would send the bytes somewhere that nobody approved.
    const auto pinned = files.pin(path);
    if (!pinned)
        return fail(pinned);
    const QByteArray &name = pinned->name;
    struct stat status = {};
    const Kind present = ::lstat(name.constData(), &status) == 0 ? kindOf(status) : Kind::Missing;
    // A whole state that is put back must not reach through a hard link that a command has made since.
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
    if (state.kind == Kind::Folder && state.mode)
        ::lchmod(name.constData(), *state.mode | S_IRWXU); // Its files may be still to come.
    return {};
}

/// Whether `bytes` is `under` with the start of `over` written on top.
bool isPartlyOverwritten(QByteArrayView bytes, QByteArrayView under, QByteArrayView over)
{
    const qsizetype written = std::ranges::mismatch(bytes, over).in1 - bytes.begin();
    return bytes.size() == std::max(under.size(), written)
        && bytes.sliced(written) == under.sliced(std::min(written, under.size()));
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

void FileWrite::finish() const
{
    if (after.kind != Kind::Folder || !after.mode)
        return;
    if (const auto pinned = files.pin(path))
        ::lchmod(pinned->name.constData(), *after.mode);
}

Result<void> FileWrite::undo() const
{
    if (const Progress reached = progress(); reached == Progress::Torn || reached == Progress::Done) {
        if (auto restored = put(path, before, files); !restored)
            return restored;
    }
    for (const QString &folder : newFolders | std::views::reverse) {
        if (const auto pinned = files.pin(folder))
            ::rmdir(pinned->name.constData()); // Fails, as it should, if something else lives there now.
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
    const bool betweenKinds = !now->exists() && before.kind != after.kind;
    const bool halfWritten = now->kind == Kind::File && after.kind == Kind::File
        && isPartlyOverwritten(now->bytes, before.kind == Kind::File ? before.bytes : QByteArray(),
                               after.bytes);
    return betweenKinds || halfWritten ? Progress::Torn : Progress::ChangedByOthers;
}

Result<void> performAll(const QList<FileWrite> &writes)
{
    for (const FileWrite &write : writes) {
        if (auto performed = write.perform(); !performed)
            return performed;
    }
    std::ranges::for_each(writes | std::views::reverse, &FileWrite::finish);
    return {};
}

Result<void> undoAll(const QList<FileWrite> &writes)
{
    Result<void> outcome;
    for (const FileWrite &write : writes | std::views::reverse) {
        if (const auto undone = write.undo(); !undone)
            outcome = undone;
    }
    return outcome;
}

} // namespace systole
