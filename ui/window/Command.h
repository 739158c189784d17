#pragma once

#include <QObject>

namespace systole {

Q_NAMESPACE

// With a small first letter, these names are also the keys of the setting "keybindings". So do not rename
// them.

/// The menu commands that MainWindow executes.
enum class WindowCommand {
    NewSession,
    OpenFolder,
    OpenRemote,

    Reconnect,

    LendKey,
    Settings,
    Quit,
    SearchSessions,
    ToggleSessions,
    TogglePanels,
    SystemTheme,
    LightTheme,
    DarkTheme,
    LargerText,
    SmallerText,
    NormalText,
    NextSession,
    PreviousSession,
    NextAttention,
    Rename,
    Pin,
    Archive,
    Close,
    Delete,
    Permissions,
    Providers,
    Mcp,
    Memory,
    SetUp,
    Jobs,
    Keys,
    CommandPalette,
    ShowLog,
    About
};
Q_ENUM_NS(WindowCommand)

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
    ListCommands,
    NextMode,
    AskMode,
    DraftMode,
    AcceptEditsMode,
    AutoMode,
    PlanMode,
    ChooseModel,
    Terminal,
    NewTerminal,
    TogglePanel,
    FocusPanel,
    MaximizePanel,
    NextTab,
    PreviousTab,
    CloseTab,
    SendSelection,
    GoToFile,
    GoToLine,
    OpenInEditor,
    ShowJobLog,

    Attempts,

    NextTeammate
};
Q_ENUM_NS(SessionCommand)

} // namespace systole
