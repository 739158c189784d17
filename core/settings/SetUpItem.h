#pragma once

#include <QList>
#include <QString>

namespace systole {

/// Something that was found in the user's or the project's configuration, as `systole config` lists it.
struct SetUpItem {
    enum class Kind { Instruction, Skill, Subagent, Server, Plugin, Hook, Rule, Setting, Other };

    Kind kind = Kind::Other;
    QString name;
    QString place; ///< The file, with a line if one is known, or the option that defines the item.
    QString reason; ///< Why the item is not in effect. Empty if it is.
    QString detail; ///< A value or a remark. It never holds a secret.
    qint64 tokens = 0; ///< The estimated tokens that the item adds to every request.

    bool isInEffect() const { return reason.isEmpty(); }
    bool operator==(const SetUpItem &) const = default;
};

using SetUpItems = QList<SetUpItem>;

/// Returns the heading for a kind of item, such as "Skills and commands".
QString headingOf(SetUpItem::Kind kind);

} // namespace systole
