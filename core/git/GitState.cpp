#include "core/git/GitState.h"

#include "core/base/Async.h"
#include "core/platform/RunProcess.h"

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
    return GitState{*branch, *commits, *repository};
}

QFuture<Result<QStringList>> readGitChanges(const GitRepository &repository, QObject *owner)
{
    // Nothing waits for this, so it gets only one thread.
    // Inspecting a submodule would start git there, with that repository's filters enabled.
    const ProcessSpec git =
        repository.process({u"-c"_s, u"core.preloadIndex=false"_s, u"status"_s, u"--porcelain"_s, u"-z"_s,
                            u"--no-renames"_s, u"--untracked-files=normal"_s, u"--ignore-submodules=all"_s});
    return mapFuture(runProcess(git, {}, owner), owner,
                     [](const Result<ProcessOutput> &run) -> Result<QStringList> {
                         if (!run)
                             return fail(run);
                         if (run->exitCode != 0)
                             return fail(ErrorKind::Io, QString::fromUtf8(run->standardError).simplified());
                         return QFile::decodeName(run->standardOutput).split(QChar::Null, Qt::SkipEmptyParts);
                     });
}

} // namespace systole
