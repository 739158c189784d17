#pragma once

#include <QList>
#include <QString>

namespace systole {

/// Something in a project's own settings that counts only once the user trusts it.
struct Grant {
    enum class Kind { Hook, AllowRule, Folder, Setting, SkillCommand, McpServer };

    Kind kind = Kind::Setting;
    QString occasion; ///< When a hook runs, or the name of its skill or server.
    QString text;
    QString place;
    QString digest; ///< Of all that decides what it does.
    bool isNew = true; ///< The user has not trusted it before.
};

struct FolderTrust {
    enum class State {
        Trusted, ///< Also if there is nothing to trust.
        Undecided,
        Declined
    };

    State state = State::Trusted;
    QList<Grant> grants;
};

} // namespace systole
