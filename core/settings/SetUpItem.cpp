#include "core/settings/SetUpItem.h"

#include <QCoreApplication>

namespace systole {

QString headingOf(SetUpItem::Kind kind)
{
    using enum SetUpItem::Kind;
    switch (kind) {
    case Instruction:
        return QCoreApplication::translate("SetUpReport", "Instructions");
    case Skill:
        return QCoreApplication::translate("SetUpReport", "Skills and commands");
    case Subagent:
        return QCoreApplication::translate("SetUpReport", "Subagents");
    case Server:
        return QCoreApplication::translate("SetUpReport", "MCP servers");
    case Plugin:
        return QCoreApplication::translate("SetUpReport", "Plugins");
    case Hook:
        return QCoreApplication::translate("SetUpReport", "Hooks");
    case Rule:
        return QCoreApplication::translate("SetUpReport", "Permission rules");
    case Setting:
        return QCoreApplication::translate("SetUpReport", "Settings");
    case Other:
        break;
    }
    return QCoreApplication::translate("SetUpReport", "Other files");
}

} // namespace systole
