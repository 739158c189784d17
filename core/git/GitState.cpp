#include "core/git/GitState.h"

#include "core/git/GitRepository.h"

#include <QFile>

using namespace Qt::StringLiterals;

namespace systole {

Result<GitState> readGitState(const QString &folder)
{
    constexpr int recentCommitCount = 5;
    const auto repository = GitRepository::find(folder);
    const auto branch = repository ? repository->branch() : fail(repository);
    const auto commits = branch ? repository->latestCommits(recentCommitCount) : fail(branch);
    if (!commits)
        return fail(commits);
    return GitState{*branch, *commits};
}

Result<QStringList> readGitChanges(const QString &folder)
{
    const auto repository = GitRepository::find(folder);
    if (!repository)
        return fail(repository);
    // Inspecting a submodule would start git there, with that repository's filters enabled.
    const auto output = repository->run({u"status"_s, u"--porcelain"_s, u"-z"_s, u"--no-renames"_s,
                                         u"--untracked-files=normal"_s, u"--ignore-submodules=all"_s});
    if (!output)
        return fail(output);
    return QFile::decodeName(*output).split(QChar::Null, Qt::SkipEmptyParts);
}

} // namespace systole
