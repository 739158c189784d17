#include "core/checkpoints/IgnoreRules.h"

#include <QFile>

#include <git2/ignore.h>
#include <git2/sys/repository.h>

namespace systole {

IgnoreRules::IgnoreRules(const QString &root)
    : m_root(root)
{
}

bool IgnoreRules::ignores(const QByteArray &path)
{
    if (!m_repository) {
        initialiseGit();
        git_repository *made = nullptr;
        if (git_repository_new(&made) != 0)
            return false;
        m_repository.reset(made);
        git_repository_set_workdir(made, QFile::encodeName(m_root).constData(), 0);
        git_ignore_add_rule(made, "node_modules/\n.venv/\nvenv/\n");
    }
    int ignored = 0;
    git_ignore_path_is_ignored(&ignored, m_repository.get(), path.constData());
    return ignored != 0;
}

} // namespace systole
