#include "core/protocol/StoredSession.h"

#include "core/base/Text.h"

#include <QCoreApplication>
#include <QDir>

namespace systole {

bool isProjectByDefault(const QString &folder)
{
    const QDir here(folder);
    return !here.isRoot() && here != QDir::home();
}

QString titleFrom(const QString &prompt)
{
    constexpr qsizetype maxTitleLength = 60;
    return abridged(prompt.left(1000).simplified(), maxTitleLength);
}

QString titleWithoutPrompt()
{
    return QCoreApplication::translate("SessionStore", "Your own commands");
}

} // namespace systole
