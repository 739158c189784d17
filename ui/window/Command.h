#pragma once

namespace systole {

/// The menu commands that MainWindow executes.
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

/// The menu commands that the visible SessionView executes.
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
    ReviewUncommitted,
    ReviewBranch,
    FinishCommit,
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
