#pragma once

#include "core/base/EnumNames.h"

#include <QStringList>

namespace systole {

/// The status of one MCP server, as shown to the user.
struct McpStatus {
    enum class State { Starting, Ready, Failed, NeedsSignIn, Untrusted, Off };

    QString name;
    State state = State::Starting;
    QString target; ///< The server's command line, or its URL without the query.
    QString place; ///< The file or command-line option that configures the server.
    bool isRemovable = false; ///< True if the server is in Systole's own configuration.
    QString problem;
    QString protocol; ///< The MCP version in use. Empty unless the server is ready.
    QStringList tools; ///< The tools, under the names that the model and the permission rules use.
    QString log; ///< The end of the server's log.
    bool offersSignIn = false; ///< True if the server could be signed in to with OAuth.
    bool isSignedIn = false;
    QStringList resources; ///< The listed resources, as they are written after an "@" in a prompt.
    qint64 toolTokens = 0; ///< The estimated size of the tools' definitions.
    bool isHeld = false; ///< True while this session holds the lock of an exclusive server.

    QString signInAddress; ///< The page on which a sign-in waits for the user, if one does.
};

inline constexpr auto mcpStateNames = enumNames<McpStatus::State>({
    {McpStatus::State::Starting, u"pending"},
    {McpStatus::State::Ready, u"connected"},
    {McpStatus::State::Failed, u"failed"},
    {McpStatus::State::NeedsSignIn, u"needs-auth"},
    {McpStatus::State::Untrusted, u"untrusted"},
    {McpStatus::State::Off, u"disabled"},
});

} // namespace systole
