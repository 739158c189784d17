#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/context/Compactor.h"
#include "core/protocol/TurnResult.h"

namespace systole {

/// The prompt prefix for a new turn, and the warnings that arose while it was built.
struct TurnContext {
    PromptPrefix prefix;
    QStringList warnings; ///< Warnings to show to the user.
};

/// The message that a custom command expands to.
struct Expansion {
    Message note;
    /// The command's text without the output of its shell commands, because an "@" in that output must not
    /// attach a file.
    QString written;
    QString path; ///< The file that defines the command. Empty if there is no such file.
    /// True if the command comes from the project, which limits the files that it may attach.
    bool isFromProject = false;
};

/// An expansion, or a TurnResult that says why the prompt is not sent.
using Expanded = std::expected<Expansion, TurnResult>;

/// The objects and callbacks that the loop depends on. Every referenced object outlives the loop.
struct QueryDeps {
    ModelClient &model;
    Compactor &compactor;
    Clock &clock;
    ToolEnvironment tools;
    const UsageTotals &usageTotals; ///< The totals for the whole session.
    QString outputFolder; ///< The folder in which oversized tool results are saved.
    std::function<QString()> newId;

    /// Builds the context for a new turn. This may be slow, because it reads the project.
    std::function<QFuture<TurnContext>(const std::stop_token &stop)> buildContext;

    /// Returns reminders about events since the last request. This must be quick.
    std::function<QList<Message>()> collectReminders;

    /// Returns a new prefix if the tools have changed since the prefix was last built.
    std::function<std::optional<PromptPrefix>()> freshPrefix = [] { return std::nullopt; };
    /// Returns a future if the turn must wait for another reminder, such as a subagent's report, before it
    /// ends. The future is false if none has come, and the turn may end.
    std::function<std::optional<QFuture<bool>>()> reminderToAwait = [] { return std::nullopt; };
    /// Expands a custom command. Returns std::nullopt for any other prompt.
    using Expand =
        std::function<std::optional<QFuture<Expanded>>(const QString &prompt, const std::stop_token &stop)>;
    Expand expand = [](const QString &, const std::stop_token &) { return std::nullopt; };
    /// Returns and clears the notes from the session's start, which have to precede those of a prompt's
    /// hooks.
    std::function<QList<Message>()> takeStartNotes = [] { return QList<Message>(); };
};

} // namespace systole
