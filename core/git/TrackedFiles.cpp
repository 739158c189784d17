#include "core/git/TrackedFiles.h"

#include "core/git/GitRepository.h"
#include "core/platform/FileSignature.h"
#include "core/platform/PathSearch.h"
#include "core/platform/RealPath.h"

#include <QCache>
#include <QDir>
#include <QFileInfo>

#include <mutex>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the absolute paths of those NUL-terminated `names` that pass `test`.
QStringList pathsPassing(const GitRepository &repository, const QByteArray &names, const PathTest &test)
{
    constexpr qsizetype maxRemembered = 16;
    static std::mutex mutex;
    static QCache<std::pair<QString, QByteArray>, QStringList> remembered(maxRemembered);

    const std::scoped_lock lock(mutex);
    const std::pair<QString, QByteArray> key(repository.workingTree() + u'\n' + test.key, names);
    if (!remembered.contains(key)) {
        QStringList paths = repository.pathsIn(names);
        paths.removeIf(std::not_fn(test.passes));
        paths.squeeze();
        remembered.insert(key, new QStringList(paths));
    }
    return *remembered.object(key);
}

/// Returns the files that hold ignore rules for the tracked files in `folder`, whether or not they exist.
QStringList ignoreFilesFor(const GitRepository &repository, const QString &folder)
{
    const auto choose = [](const QByteArray &, const char *name) {
        using enum PathSearch::Choice;
        const std::string_view entry = name;
        return entry == ".gitignore" ? Take : entry == ".git" || entry == "node_modules" ? Skip : Pass;
    };
    QStringList files = PathSearch{folder, u".gitignore"_s, choose}.run().matches + repository.excludeFiles();
    for (QString above = folder; above.size() > repository.workingTree().size();) {
        above = QFileInfo(above).path();
        files.append(above + u"/.gitignore"_s);
    }
    return files;
}

} // namespace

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
        return !names || !pathsPassing(*repository, *names, test).isEmpty();
    };
    return holdsAny(repository->trackedNames()) || holdsAny(repository->committedNames());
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
    if (repository->workingTree().isEmpty()
        || (folder != repository->workingTree() && !repository->tracks(folder).value_or(true)))
        return {};
    const QStringList rules = ignoreFilesFor(*repository, folder);
    const auto names = runGitCached(
        repository->workingTree(),
        {u"--literal-pathspecs"_s, u"ls-files"_s, u"-z"_s, u"--cached"_s, u"--ignored"_s,
         u"--exclude-standard"_s, u"--deduplicate"_s, u"--"_s, u"./"_s + repository->relative(folder)},
        [&](const QByteArray &) { return rules + QStringList{repository->indexFile()}; }, rules);
    return repository->pathsIn(names.value_or(QByteArray()));
}

bool liesUnderIgnoreRule(const QString &folder)
{
    const auto repository = GitRepository::find(folder);
    return repository && folder != repository->workingTree()
        && repository->run(
            {u"check-ignore"_s, u"--no-index"_s, u"--"_s, u"./"_s + repository->relative(folder)});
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

std::optional<QString> copyIndexSkipping(const QString &folder, const PathTest &test, IndexCopy &copy)
{
    const auto repository = GitRepository::find(folder);
    if (!repository)
        return std::nullopt;
    QByteArray skipped;
    for (const QString &path :
         pathsPassing(*repository, repository->trackedNames().value_or(QByteArray()), test))
        skipped += QFile::encodeName(repository->relative(path)) + '\0';
    const QString index = repository->indexFile();
    const std::pair source(FileSignature::at(index), skipped);
    if (copy.source == source)
        return realPath(index);
    copy.source.reset();
    QFile::remove(copy.path);
    if (skipped.isEmpty() || !QFile::copy(index, copy.path))
        return std::nullopt;
    ProcessSpec git = repository->process({u"-c"_s, u"core.splitIndex=false"_s, u"update-index"_s,
                                           u"--assume-unchanged"_s, u"-z"_s, u"--stdin"_s});
    git.environment.insert(u"GIT_INDEX_FILE"_s, copy.path);
    if (!runGit(git, skipped))
        return std::nullopt;
    copy.source = source;
    return realPath(index);
}

} // namespace systole
