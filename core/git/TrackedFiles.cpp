#include "core/git/TrackedFiles.h"

#include "core/git/GitRepository.h"
#include "core/platform/RealPath.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {

bool isTracked(const QString &path)
{
    const auto repository = GitRepository::find(QFileInfo(path).path());
    return repository && repository->tracks(path).value_or(false);
}

bool gitTracksAny(const QString &folder, const PathTest &test)
{
    const auto repository = GitRepository::find(folder);
    if (!repository)
        return repository.error().kind != ErrorKind::NotFound;
    const auto holdsAny = [&](const Result<QByteArray> &names) {
        return !names || std::ranges::any_of(repository->pathsIn(*names), test);
    };
    return holdsAny(repository->trackedNames())
        || (!repository->head().isEmpty()
            && holdsAny(repository->run({u"ls-tree"_s, u"-r"_s, u"-z"_s, u"--name-only"_s, u"HEAD"_s})));
}

bool isAsCheckedOut(const QString &path)
{
    const auto repository = GitRepository::find(QFileInfo(path).path());
    if (!repository || !repository->tracks(path).value_or(false))
        return false;
    // The tag is "H" only for a tracked file whose content git compares, and finds unchanged.
    const auto listing = repository->run({u"-c"_s, u"core.trustctime=true"_s, u"--literal-pathspecs"_s,
                                          u"ls-files"_s, u"-z"_s, u"-v"_s, u"--cached"_s, u"--others"_s,
                                          u"--modified"_s, u"--"_s, repository->relative(path)});
    return listing && std::ranges::all_of(listing->split('\0'), [](const QByteArray &line) {
               return line.isEmpty() || line.startsWith("H ");
           });
}

QStringList trackedDespiteIgnoreRules(const QString &folder)
{
    const auto repository = GitRepository::find(folder);
    if (!repository)
        return {};
    const auto names = repository->run({u"--literal-pathspecs"_s, u"ls-files"_s, u"-z"_s, u"--cached"_s,
                                        u"--ignored"_s, u"--exclude-standard"_s, u"--deduplicate"_s, u"--"_s,
                                        u"./"_s + repository->relative(folder)});
    return repository->pathsIn(names.value_or(QByteArray()));
}

QString headCommit(const QString &folder)
{
    const auto repository = GitRepository::find(folder);
    return repository ? repository->head() : QString();
}

Result<QStringList> filesChangedSince(const QString &folder, const QString &commit)
{
    const auto repository = GitRepository::find(folder);
    const auto names = repository
        ? repository->run({u"diff-tree"_s, u"-r"_s, u"-z"_s, u"--name-only"_s, commit, u"HEAD"_s, u"--"_s})
        : fail(repository);
    return names ? Result<QStringList>(repository->pathsIn(*names)) : fail(names);
}

std::optional<QString> copyIndexSkipping(const QString &folder, const PathTest &test, const QString &copy)
{
    const auto repository = GitRepository::find(folder);
    if (!repository)
        return std::nullopt;
    QByteArray skipped;
    for (const QString &path : repository->pathsIn(repository->trackedNames().value_or(QByteArray()))) {
        if (test(path))
            skipped += QFile::encodeName(repository->relative(path)) + '\0';
    }
    const QString index = repository->indexFile();
    QFile::remove(copy);
    if (skipped.isEmpty() || !QFile::copy(index, copy))
        return std::nullopt;
    ProcessSpec git = repository->process({u"-c"_s, u"core.splitIndex=false"_s, u"update-index"_s,
                                           u"--assume-unchanged"_s, u"-z"_s, u"--stdin"_s});
    git.environment.insert(u"GIT_INDEX_FILE"_s, copy);
    return runGit(git, skipped) ? std::optional(realPath(index)) : std::nullopt;
}

} // namespace systole
