#pragma once

#include <QList>
#include <QString>

namespace systole {

/// An item in a project's own settings that applies only after the user has trusted it.
struct Grant {
    enum class Kind { Hook, AllowRule, Folder, Setting, SkillCommand, McpServer, Job };

    Kind kind = Kind::Setting;
    QString trigger; ///< The occasion on which a hook runs, or the name of the item's skill or server.
    QString text; ///< The item as the user is shown it, such as a command, a rule or a path.
    QString place; ///< Where the item is defined.
    QString digest; ///< A hash of everything that determines the item's behaviour.
    bool isNew = true; ///< True if the user has not trusted this item before.
};

/// Says whether the user trusts a project's own settings, and lists the items that need trust.
struct FolderTrust {
    enum class State {
        Trusted, ///< Also used if the project has no items that need trust.
        Undecided,
        Declined
    };

    State state = State::Trusted;
    QList<Grant> grants;
};

} // namespace systole
