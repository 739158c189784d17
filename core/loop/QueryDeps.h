#pragma once

#include "core/context/Compactor.h"
#include "core/tools/ToolEnvironment.h"

namespace systole {

/// What the model should know as a turn begins.
struct Briefing {
    Prefix prefix;
    QStringList warnings; ///< For the user.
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
};

} // namespace systole
