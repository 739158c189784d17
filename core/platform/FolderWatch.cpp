#include "core/platform/FolderWatch.h"

#include "core/platform/Files.h"

#include <QHash>
#include <QVarLengthArray>

#include <array>
#include <mutex>

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxRecordedChanges = 100'000;

/// On other file systems, such as NFS, FUSE or a virtual machine's shared folders, files can change without
/// an event.
bool reportsEveryChange(int folder)
{
    constexpr quint32 zfs = 0x2fc12fc1;
    constexpr quint32 bcachefs = 0xca451a4e;
    constexpr std::array<quint32, 8> local{EXT4_SUPER_MAGIC,
                                           XFS_SUPER_MAGIC,
                                           BTRFS_SUPER_MAGIC,
                                           F2FS_SUPER_MAGIC,
                                           OVERLAYFS_SUPER_MAGIC,
                                           TMPFS_MAGIC,
                                           zfs,
                                           bcachefs};
    struct statfs system = {};
    return ::fstatfs(folder, &system) == 0 && std::ranges::count(local, quint32(system.f_type)) > 0;
}

} // namespace

/// Shares one inotify descriptor among all FolderWatch objects, since the kernel limits both descriptors and
/// watches for each user.
class Inotify
{
public:
    /// The instance is never destroyed, since other static objects hold watches.
    static Inotify &instance()
    {
        static auto *const shared = new Inotify;
        return *shared;
    }

    bool add(int folder, FolderWatch *watch, const QByteArray &path)
    {
        constexpr quint32 events = IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE
            | IN_MOVE_SELF | IN_DELETE_SELF | IN_EXCL_UNLINK;
        const QByteArray name = "/proc/self/fd/" + QByteArray::number(folder);
        const int id = ::inotify_add_watch(m_descriptor.get(), name.constData(), events);
        if (id < 0)
            return false;
        if (m_listeners.size() >= m_maxWatches && !m_listeners.contains(id)) {
            ::inotify_rm_watch(m_descriptor.get(), id);
            return false;
        }
        Listeners &listeners = m_listeners[id];
        listeners.removeIf([watch](const Listener &each) { return each.watch == watch; });
        listeners.append({watch, path});
        return true;
    }

    void remove(const FolderWatch *watch)
    {
        m_listeners.removeIf([this, watch](QHash<int, Listeners>::iterator entry) {
            entry->removeIf([watch](const Listener &each) { return each.watch == watch; });
            if (entry->isEmpty())
                ::inotify_rm_watch(m_descriptor.get(), entry.key());
            return entry->isEmpty();
        });
    }

    void readEvents()
    {
        alignas(inotify_event) std::array<char, 1 << 16> buffer;
        for (ssize_t size = 0; (size = ::read(m_descriptor.get(), buffer.data(), buffer.size())) > 0;) {
            for (ssize_t offset = 0; offset < size;) {
                const auto *event = reinterpret_cast<const inotify_event *>(buffer.data() + offset);
                dispatch(*event);
                offset += sizeof(inotify_event) + event->len;
            }
        }
    }

    std::mutex mutex; ///< Guards this object, and the changes of every FolderWatch.

private:
    struct Listener {
        FolderWatch *watch = nullptr;
        QByteArray path;
    };
    using Listeners = QVarLengthArray<Listener, 1>;

    void dispatch(const inotify_event &event)
    {
        if (event.mask & IN_Q_OVERFLOW) {
            for (const Listeners &listeners : std::as_const(m_listeners)) {
                for (const Listener &listener : listeners)
                    listener.watch->record({});
            }
        }
        // An event without a name concerns the watched folder itself.
        const char *name = event.len > 0 ? static_cast<const char *>(event.name) : "";
        for (const Listener &listener : m_listeners.value(event.wd))
            listener.watch->record(QByteArray(listener.path + name));
        if (event.mask & IN_IGNORED)
            m_listeners.remove(event.wd);
    }

    FileDescriptor m_descriptor{::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    /// Half of the user's watches are left to their editor and their build tools.
    qsizetype m_maxWatches =
        readRegularFile(u"/proc/sys/fs/inotify/max_user_watches"_s, 32).value_or("0").trimmed().toInt() / 2;
    QHash<int, Listeners> m_listeners;
};

void ChangedPaths::add(QByteArrayView path)
{
    if (path.isEmpty())
        *this = {true};
    if (isWhole)
        return;
    const qsizetype slash = path.indexOf('/');
    const QByteArrayView name = slash < 0 ? path : path.first(slash);
    entries[std::string(name.data(), name.size())].add(slash < 0 ? QByteArrayView() : path.sliced(slash + 1));
}

FolderWatch::FolderWatch(const QByteArray &root)
    : m_root(root)
{
}

FolderWatch::~FolderWatch()
{
    const std::scoped_lock lock(Inotify::instance().mutex);
    Inotify::instance().remove(this);
}

void FolderWatch::add(int folder, const QByteArray &path)
{
    const bool isLocal = reportsEveryChange(folder);
    const std::scoped_lock lock(Inotify::instance().mutex);
    if (!isLocal || !Inotify::instance().add(folder, this, path))
        record(path);
}

void FolderWatch::markChanged(QByteArrayView path)
{
    const std::scoped_lock lock(Inotify::instance().mutex);
    record(path);
}

ChangedPaths FolderWatch::takeChanges()
{
    // No event tells if a folder above the root has been replaced.
    struct stat status = {};
    ::stat(m_root.constData(), &status);
    const std::pair<quint64, quint64> identity(status.st_dev, status.st_ino);

    const std::scoped_lock lock(Inotify::instance().mutex);
    Inotify::instance().readEvents();
    if (std::exchange(m_rootIdentity, identity) != identity)
        record({});
    m_recorded = 0;
    return std::exchange(m_changes, {});
}

void FolderWatch::record(QByteArrayView path)
{
    // An idle session must not collect changes without end.
    m_changes.add(++m_recorded > maxRecordedChanges ? QByteArrayView() : path);
}

} // namespace systole
