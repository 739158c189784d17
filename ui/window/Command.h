#pragma once

namespace systole {

/// What the menus offer, and the window carries out.
enum class WindowCommand {
    NewSession,
    OpenFolder,
    Settings,
    Quit,
    SearchSessions,
    ToggleSessions,
    TogglePanels,
    SystemTheme,
    LightTheme,
    DarkTheme,
    NextSession,
    PreviousSession,
    Rename,
    Close,
    Delete,
    Permissions,
    Providers,
    Mcp,
    Memory,
    ShowLog,
    About
};

/// What the menus offer, and the session that is shown carries out.
enum class SessionCommand {
    Export,
    Find,
    FindNext,
    FindPrevious,
    FocusComposer,
    FocusChat,
    FocusChanges,
    FocusActivity,
    Review,
    DiscardDraft,
    SendNow,
    Stop,
    EditQueued,
    EditLast,
    Rewind,
    Attach,
    Inspect,
    Compact,
    ListCommands
};

} // namespace systole
