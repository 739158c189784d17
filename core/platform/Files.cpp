#include "core/platform/Files.h"

#include "core/platform/SystemFailure.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QSaveFile>
#include <QStringDecoder>

#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {

Result<QByteArray> readRegularFile(const QString &path, qint64 maxBytes)
{
    const QByteArray name = QFile::encodeName(path);
    struct stat status = {};
    // Merely opening a device can have side effects, so the file's type is checked first.
    if (::stat(name.constData(), &status) != 0)
        return systemFailure(path);
    if (S_ISDIR(status.st_mode))
        return fail(ErrorKind::NotAFile, u"%1 is a folder, not a file."_s.arg(path));
    if (!S_ISREG(status.st_mode))
        return fail(ErrorKind::NotAFile, u"%1 is a FIFO, socket or device, not a regular file."_s.arg(path));
    if (status.st_size > maxBytes) {
        const QLocale plain = QLocale::c();
        return fail(ErrorKind::TooLarge,
                    u"%1 is too large: %2, and the limit is %3."_s.arg(
                        path, plain.formattedDataSize(status.st_size), plain.formattedDataSize(maxBytes, 0)));
    }

    const FileDescriptor descriptor(::open(name.constData(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
    QFile file;
    if (!descriptor || !file.open(descriptor.get(), QIODevice::ReadOnly | QIODevice::Unbuffered))
        return systemFailure(path);
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError)
        return fail(ErrorKind::Io, u"%1: %2"_s.arg(path, file.errorString()));
    return bytes;
}

Result<void> writeAll(int descriptor, QByteArrayView bytes, const QString &path)
{
    while (!bytes.isEmpty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes = bytes.sliced(written);
        else if (errno != EINTR)
            return systemFailure(path);
    }
    return {};
}

FileDescriptor memoryFile(QByteArrayView bytes)
{
    FileDescriptor file(::memfd_create("systole", MFD_CLOEXEC));
    const bool isFilled = writeAll(file.get(), bytes, {}) && ::lseek(file.get(), 0, SEEK_SET) == 0;
    return isFilled ? std::move(file) : FileDescriptor();
}

QByteArray contentOf(const FileDescriptor &file)
{
    return readRegularFile(u"/proc/self/fd/%1"_s.arg(file.get()), 1 << 30).value_or(QByteArray());
}

Result<void> saveFile(const QString &path, const QByteArray &bytes)
{
    return saveFile(path, [&](int descriptor) { return writeAll(descriptor, bytes, path); });
}

Result<void> saveFile(const QString &path, const std::function<Result<void>(int descriptor)> &write)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return fail(ErrorKind::Io, u"%1: %2"_s.arg(path, file.errorString()));
    // QSaveFile commits even after a short write, a failed flush or a failed sync, so it is used only for the
    // rename.
    if (auto written = write(file.handle()); !written)
        return written;
    if (::fsync(file.handle()) != 0)
        return systemFailure(path);
    if (!file.commit())
        return fail(ErrorKind::Io, u"%1: %2"_s.arg(path, file.errorString()));
    return {};
}

Result<void> syncFolder(const QString &path)
{
    const FileDescriptor folder(
        ::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    // Some file systems cannot sync a folder, and report that with EINVAL.
    if (folder && ::fsync(folder.get()) != 0 && errno != EINVAL)
        return systemFailure(path);
    return {};
}

Result<void> makePrivateFolder(const QString &path)
{
    const QFileInfo folder(path);
    if (folder.isDir())
        return {};
    if (auto parent = makePrivateFolder(folder.absolutePath()); !parent)
        return parent;
    if (::mkdir(QFile::encodeName(path).constData(), S_IRWXU) != 0 && errno != EEXIST)
        return systemFailure(path);
    return {};
}

Result<FileDescriptor> lockFolder(const QString &path, LockMode mode)
{
    if (const auto made = makePrivateFolder(path); !made)
        return fail(made);
    const int operation = mode == LockMode::Shared ? LOCK_SH
        : mode == LockMode::Exclusive              ? LOCK_EX
                                                   : LOCK_EX | LOCK_NB;
    FileDescriptor folder(::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!folder || TEMP_FAILURE_RETRY(::flock(folder.get(), operation)) != 0)
        return systemFailure(path);
    return folder;
}

void removeIdleFolders(const QString &parent, int maxDays, qsizetype maxCount)
{
    const QFileInfoList folders = QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time);
    for (qsizetype index = 0; index < folders.size(); ++index) {
        if (index < maxCount && folders[index].lastModified().daysTo(QDateTime::currentDateTime()) <= maxDays)
            continue;
        if (const auto lock = lockFolder(folders[index].filePath(), LockMode::ExclusiveIfFree))
            removeTree(folders[index].filePath());
    }
}

OpenFolder openFolder(int parent, const char *name)
{
    // Callers read errno, which fdopendir() would overwrite.
    const int folder = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return {folder < 0 ? nullptr : ::fdopendir(folder), ::closedir};
}

QStringList namesInFolder(const QString &folder)
{
    QStringList names;
    const OpenFolder entries = openFolder(AT_FDCWD, QFile::encodeName(folder).constData());
    while (const dirent *entry = entries ? ::readdir(entries.get()) : nullptr) {
        // A name that is decoded alone would lose a leading U+FEFF.
        const QString name =
            QFile::decodeName('/' + QByteArray(static_cast<const char *>(entry->d_name))).sliced(1);
        if (name != u'.' && name != u"..")
            names.append(name);
    }
    return names;
}

bool walkTree(const QString &path, const std::function<bool(const QString &, const struct stat &)> &visit)
{
    struct stat status = {};
    if (::lstat(QFile::encodeName(path).constData(), &status) != 0)
        return true;
    return visit(path, status)
        && std::ranges::all_of(S_ISDIR(status.st_mode) ? namesInFolder(path) : QStringList(),
                               [&](const QString &name) { return walkTree(path + u'/' + name, visit); });
}

void removeTree(const QString &path)
{
    namespace fs = std::filesystem;
    const fs::path top = QFile::encodeName(path).toStdString();
    std::error_code ignored;
    const auto makeWritable = [&ignored](const fs::path &each) {
        const bool isFolder = fs::is_directory(fs::symlink_status(each, ignored));
        if (isFolder)
            fs::permissions(each, fs::perms::owner_all, fs::perm_options::add, ignored);
        return isFolder;
    };
    if (makeWritable(top)) {
        for (fs::recursive_directory_iterator entry(top, ignored); entry != fs::end(entry);
             entry.increment(ignored))
            makeWritable(entry->path());
    }
    fs::remove_all(top, ignored);
}

QString digestOf(QByteArrayView bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Blake2b_256).toHex());
}

QString decodeText(QByteArrayView bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    return decoder(bytes);
}

} // namespace systole
