#pragma once

#include "core/model/ModelClient.h"
#include "core/tools/ToolEnvironment.h"

namespace systole {

/// What the model should know as a turn begins.
struct Briefing {
    std::optional<Prefix> prefix;
    QList<Message> news;
    QStringList warnings; ///< For the user.
};

/// All that the loop needs from outside. Everything referred to outlives it.
struct QueryDeps {
    ModelClient &model;
    Clock &clock;
    ToolEnvironment tools;
    std::function<QString()> newId;

    /// May take a while, since it reads the project. A session's first one has the prefix.
    std::function<QFuture<Briefing>(bool isFirst)> brief;

    /// What has happened since the last request. Quick.
    std::function<QList<Message>()> gatherNews;
};

} // namespace systole
