#pragma once

#include "core/context/Compactor.h"
#include "core/tools/ToolEnvironment.h"

namespace systole {

/// What the model should know as a turn begins.
struct Briefing {
    Prefix prefix;
    QStringList warnings; ///< For the user.
};

/// What a custom command stands for.
struct Expansion {
    Message note;
    QString written; ///< Its text without its commands' output, in which no "@" may attach a file.
    QString path;
};

/// All that the loop needs from outside. Everything referred to outlives it.
struct QueryDeps {
    ModelClient &model;
    Compactor &compactor;
    Clock &clock;
    ToolEnvironment tools;
    QString outputFolder; ///< For results that are too long.
    std::function<QString()> newId;

    /// May take a while, since it reads the project.
    std::function<QFuture<Briefing>()> brief;

    /// What has happened since the last request. Quick.
    std::function<QList<Message>()> gatherNews;

    /// Nothing unless the prompt is a custom command.
    using Expand =
        std::function<std::optional<QFuture<Expansion>>(const QString &prompt, const std::stop_token &stop)>;
    Expand expand = [](const QString &, const std::stop_token &) { return std::nullopt; };
};

} // namespace systole
