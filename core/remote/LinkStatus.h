#pragma once

#include <QString>

namespace systole {

/// The state of the link to another machine.
struct LinkStatus {
    enum class State {
        Offline, ///< Systole connects again only when the user asks for that.
        Connecting,
        Connected,
        Reconnecting ///< The link has dropped, and Systole keeps trying.
    };

    State state = State::Offline;
    QString problem; ///< Why the link has dropped, or the last attempt has failed.

    bool isConnected() const { return state == State::Connected; }
    bool operator==(const LinkStatus &) const = default;
};

} // namespace systole
