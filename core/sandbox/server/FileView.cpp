#include "core/sandbox/server/FileView.h"

#include "core/platform/FileDescriptor.h"
#include "core/sandbox/server/Checked.h"

#include <span>

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace systole::server {
namespace {

constexpr unsigned noDevices = MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV;
constexpr unsigned readOnly = noDevices | MOUNT_ATTR_RDONLY;

/// Follows no symlink, because a command that runs meanwhile could plant one to redirect a mount.
FileDescriptor openPath(int folder, const std::string &path)
{
    const open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
    return FileDescriptor(int(::syscall(SYS_openat2, folder, path.c_str(), &how, sizeof(how))));
}

bool isFolder(const FileDescriptor &file)
{
    struct stat status = {};
    return ::fstat(file.get(), &status) == 0 && S_ISDIR(status.st_mode);
}

void setAttributes(const FileDescriptor &mount, unsigned attributes, unsigned flags)
{
    // A private mount does not gain the writable mounts that the host makes later.
    mount_attr change{.attr_set = attributes, .propagation = MS_PRIVATE};
    checked(::mount_setattr(mount.get(), "", AT_EMPTY_PATH | flags, &change, sizeof(change)),
            "mount_setattr");
}

/// Returns an unattached bind mount of `source` and of all that is mounted below it.
FileDescriptor bindMountOf(int folder, const std::string &source, unsigned attributes)
{
    const FileDescriptor file = openPath(folder, source);
    checked(file.get(), source);
    FileDescriptor mount(checked(
        ::open_tree(file.get(), "", OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE | AT_EMPTY_PATH),
        source));
    setAttributes(mount, attributes, AT_RECURSIVE);
    return mount;
}

/// Returns an unattached mount of a new file system.
FileDescriptor newMount(const char *type, unsigned attributes, const char *option = nullptr,
                        const char *value = nullptr)
{
    const FileDescriptor context(checked(::fsopen(type, FSOPEN_CLOEXEC), type));
    if (option)
        checked(::fsconfig(context.get(), FSCONFIG_SET_STRING, option, value, 0), type);
    checked(::fsconfig(context.get(), FSCONFIG_CMD_CREATE, nullptr, nullptr, 0), type);
    return FileDescriptor(checked(::fsmount(context.get(), FSMOUNT_CLOEXEC, attributes), type));
}

FileDescriptor emptyFolder()
{
    return newMount("tmpfs", noDevices, "mode", "0755");
}

/// Builds the new root folder. Until enter(), absolute paths still name the host's files.
class RootFolder
{
public:
    explicit RootFolder(FileDescriptor mount)
        : m_root(std::move(mount))
    {
        checked(::move_mount(m_root.get(), "", AT_FDCWD, "/", MOVE_MOUNT_F_EMPTY_PATH), "/");
    }

    void add(const MountStep &step)
    {
        using enum MountStep::Kind;
        if (step.kind == Link) {
            addLink(step.path, step.source);
        } else if (step.kind != Hidden) {
            attach(bindMountOf(AT_FDCWD, step.source, step.kind == Writable ? noDevices : readOnly),
                   step.path);
        } else if (isFolder(openPath(AT_FDCWD, step.source))) {
            attach(m_hiddenFolders.emplace_back(emptyFolder()), step.path);
        } else {
            // Devices cannot be opened on such a mount, so reading fails with "Permission denied" instead of
            // showing an empty file.
            attach(bindMountOf(AT_FDCWD, "/dev/null", readOnly), step.path);
        }
    }

    void addDevices() const
    {
        attach(emptyFolder(), "/dev");
        for (const char *path :
             {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"})
            attach(bindMountOf(AT_FDCWD, path, MOUNT_ATTR_NOSUID), path);
        attach(newMount("devpts", MOUNT_ATTR_NOSUID | MOUNT_ATTR_NOEXEC, "ptmxmode", "0666"), "/dev/pts");
        openOrCreate("/dev/shm", true);
        addLink("/dev/ptmx", "pts/ptmx");
        addLink("/dev/fd", "/proc/self/fd");
        addLink("/dev/stdin", "/proc/self/fd/0");
        addLink("/dev/stdout", "/proc/self/fd/1");
        addLink("/dev/stderr", "/proc/self/fd/2");
    }

    void addProcesses() const
    {
        const FileDescriptor proc = newMount("proc", noDevices | MOUNT_ATTR_NOEXEC);
        attach(proc, "/proc");
        // Root may write to these even without capabilities.
        for (const std::string name : {"sys", "sysrq-trigger", "irq", "bus"}) {
            if (::getuid() == 0 && openPath(proc.get(), name))
                attach(bindMountOf(proc.get(), name, readOnly), "/proc/" + name);
        }
    }

    void enter() const
    {
        // These have stayed writable so that mount points could be created in them.
        for (const FileDescriptor &folder : m_hiddenFolders)
            setAttributes(folder, readOnly, 0);
        setAttributes(m_root, readOnly, 0);
        checked(::fchdir(m_root.get()), "/");
        checked(::syscall(SYS_pivot_root, ".", "."), "pivot_root");
        checked(::umount2(".", MNT_DETACH), "umount");
    }

private:
    static std::string parentOf(const std::string &path) { return path.substr(0, path.rfind('/')); }
    static std::string nameOf(const std::string &path) { return path.substr(path.rfind('/') + 1); }

    FileDescriptor openOrCreate(const std::string &path, bool asFolder) const
    {
        FileDescriptor file = openPath(m_root.get(), '.' + path);
        if (!file && errno == ENOENT && !path.empty()) {
            const FileDescriptor parent = openOrCreate(parentOf(path), true);
            const int made = asFolder ? ::mkdirat(parent.get(), nameOf(path).c_str(), 0755)
                                      : ::mknodat(parent.get(), nameOf(path).c_str(), S_IFREG | 0444, 0);
            if (made == 0 || errno == EEXIST)
                file = openPath(parent.get(), nameOf(path));
        }
        checked(file.get(), path);
        return file;
    }

    void attach(const FileDescriptor &mount, const std::string &path) const
    {
        const FileDescriptor target = openOrCreate(path, isFolder(mount));
        checked(::move_mount(mount.get(), "", target.get(), "",
                             MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_EMPTY_PATH),
                path);
    }

    void addLink(const std::string &path, const std::string &target) const
    {
        const FileDescriptor parent = openOrCreate(parentOf(path), true);
        checked(::symlinkat(target.c_str(), parent.get(), nameOf(path).c_str()), path);
    }

    FileDescriptor m_root;
    std::vector<FileDescriptor> m_hiddenFolders;
};

} // namespace

void enterFileView(const std::vector<MountStep> &mounts)
{
    const bool showsRoot = !mounts.empty() && mounts.front().path == "/";
    RootFolder root(showsRoot ? bindMountOf(AT_FDCWD, "/", readOnly) : emptyFolder());
    root.addDevices();
    root.addProcesses();
    for (const MountStep &step : std::span(mounts).subspan(showsRoot ? 1 : 0))
        root.add(step);
    root.enter();
}

} // namespace systole::server
