#include "core/sandbox/server/OverlayMount.h"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>

namespace systole::server {

void mountOverlay(const OverlayRequest &request, const MessageSocket &answers)
{
    const char *root = request.root.c_str();
    const FileDescriptor lower(::unshare(CLONE_NEWNS) == 0 ? ::open(root, O_PATH) : -1);
    // The options contain no real paths, because a comma or a colon would cut a path short.
    std::string options = "userxattr,index=off,xino=off,upperdir=files,workdir=work,lowerdir=";
    std::vector<FileDescriptor> between;
    for (const std::string &layer : request.between)
        options += "/proc/self/fd/"
            + std::to_string(between.emplace_back(::open(layer.c_str(), O_PATH)).get()) + ':';
    options += "/proc/self/fd/" + std::to_string(lower.get()) + (request.isVolatile ? ",volatile" : "");
    if (!lower || ::chdir(request.folder.c_str()) != 0
        || ::mount("draft", root, "overlay", 0, options.c_str()) != 0) {
        answers.send(errno);
        return;
    }
    answers.send(
        0,
        std::array{::open("/proc/self/ns/mnt", O_RDONLY), ::fspick(AT_FDCWD, root, 0), ::open(root, O_PATH)});
}

} // namespace systole::server
