#include "core/workspace/Git.h"

#include <QDir>

#include <git2/global.h>

#include <mutex>

namespace systole {

void initialiseGit()
{
    static std::once_flag once;
    std::call_once(once, git_libgit2_init);
}

bool mayBeInRepository(const QString &folder)
{
    for (QDir above(folder);
         !above.exists(QStringLiteral(".git")) && !above.exists(QStringLiteral("HEAD"));) {
        if (!above.cdUp())
            return false;
    }
    return true;
}

GitRepository openRepository(const QString &folder)
{
    if (!mayBeInRepository(folder))
        return nullptr;
    initialiseGit();
    return makeGit<git_repository, git_repository_free>(git_repository_open_ext,
                                                        QFile::encodeName(folder).constData(), 0U, nullptr);
}

} // namespace systole
