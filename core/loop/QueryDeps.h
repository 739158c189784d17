#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/context/Compactor.h"
#include "core/protocol/TurnResult.h"

namespace systole {

/// What the model should know as a turn begins.
struct TurnContext {
    PromptPrefix prefix;
    QStringList warnings; ///< For the user.
};

/// What a custom command stands for.
struct Expansion {
    Message note;
    QString written; ///< Its text without its commands' output, in which no "@" may attach a file.
    QString path; ///< Empty if it is from no file.
    bool isProjects = false;
};

/// The TurnResult says why the prompt is not sent.
using Expanded = std::expected<Expansion, TurnResult>;

/// All that the loop needs from outside. Everything referred to outlives it.
struct QueryDeps {
    ModelClient &model;
    Compactor &compactor;
    Clock &clock;
    ToolEnvironment tools;
    const UsageTotals &usageTotals; ///< The whole session's.
    QString outputFolder; ///< For results that are too long.
    std::function<QString()> newId;

    /// May take a while, since it reads the project.
    std::function<QFuture<TurnContext>(const std::stop_token &stop)> buildContext;

    /// What has happened since the last request. Quick.
    std::function<QList<Message>()> collectReminders;

    /// The prefix, if the tools have changed since the briefing.
    std::function<std::optional<PromptPrefix>()> freshPrefix = [] { return std::nullopt; };
    /// Set if the turn must not end before more news has come.
    std::function<std::optional<QFuture<bool>>()> reminderToAwait = [] { return std::nullopt; };
    /// Nothing unless the prompt is a custom command.
    using Expand =
        std::function<std::optional<QFuture<Expanded>>(const QString &prompt, const std::stop_token &stop)>;
    Expand expand = [](const QString &, const std::stop_token &) { return std::nullopt; };
};

} // namespace systole
