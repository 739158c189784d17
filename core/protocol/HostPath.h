#pragma once

#include <QString>

namespace systole {

/// A folder or a session's id, and the machine that has it. As text it is HOST:PATH, as for scp. The window
/// knows a remote session by such a text, so the ids of two machines never clash.
struct HostPath {
    QString host; ///< Empty for this machine.
    QString path;

    /// Text that does not begin with a host's name and a colon stands for a path on this machine.
    static HostPath parse(const QString &text);
    QString toString() const { return host.isEmpty() ? path : host + u':' + path; }

    bool operator==(const HostPath &) const = default;
};

inline QString hostOf(const QString &text)
{
    return HostPath::parse(text).host;
}

} // namespace systole
