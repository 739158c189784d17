#pragma once

#include <string>
#include <vector>

/// Describes what Systole and `systole-sandbox` say to each other. The server does not link to Qt, because a
/// small process forks faster.
///
/// The server's standard input is a MessageSocket. The first message to it holds the seccomp filter in a
/// file, and as its number the flags to load the filter with. The server answers with its network namespace
/// and, if the filter has one, the filter's listener. Then it tests the sandbox, and sends a last message.
///
/// Each later message to the server is a request, whose number is a RequestKind. Its first two descriptors
/// are a MessageSocket for the answers, and a file that holds an encoded RunRequest or OverlayRequest.
namespace systole::server {

enum class RequestKind {
    /// Further descriptors: standard input, output and error, the network namespace, and an overlay's mount
    /// namespace if there is one. The answer is the program's exit code, with the bit `othersRemain` if other
    /// processes still run. Each message to the answer socket is a signal for all of the program's processes.
    /// The socket closes when none is left.
    Run,
    /// The answer is an error number. With 0 come the mount namespace, the file system's configuration and
    /// its
    /// top folder.
    MountOverlay
};

inline constexpr int othersRemain = 0x100;
inline constexpr int setupFailureCode = 125;

/// One step in building the files that a program sees. No path may lead through a symlink.
struct MountStep {
    enum class Kind : char { Writable = 'w', ReadOnly = 'r', Hidden = 'h', Link = 'l' };

    Kind kind = Kind::ReadOnly;
    std::string path;
    std::string source;
};

struct RunRequest {
    std::string workingFolder;
    std::string overlayRoot; ///< Empty without an overlay.
    std::string overlayDevice; ///< The overlay's device number, in decimal.
    std::vector<std::string> arguments; ///< The first is the program.
    std::vector<std::string> environment;
    std::vector<MountStep> mounts; ///< Each folder comes before its contents.

    std::string encode() const;
    static RunRequest decode(std::string_view bytes);
};

struct OverlayRequest {
    std::string root; ///< The lower layer, and the mount point.
    std::string folder; ///< Holds the upper layer in "files", and overlayfs's own folder "work".
    bool isVolatile = false;

    std::vector<std::string> between; ///< The layers between the upper one and `root`, topmost first.
    std::string encode() const;
    static OverlayRequest decode(std::string_view bytes);
};

} // namespace systole::server
