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
    git_repository *repository = nullptr;
    git_repository_open_ext(&repository, QFile::encodeName(folder).constData(), 0, nullptr);
    return GitRepository(repository);
}

} // namespace systole
