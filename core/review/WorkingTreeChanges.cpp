#include "core/review/WorkingTreeChanges.h"

#include "core/draft/DraftReview.h"
#include "core/git/GitRepository.h"
#include "core/platform/RealPath.h"

#include <QTemporaryDir>
#include <QtConcurrentMap>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class WorkingTreeText
{
    Q_DECLARE_TR_FUNCTIONS(WorkingTreeText)
};

Result<QString> commitToCompareWith(const GitRepository &repository, const QString &base)
{
    const auto output = !base.isEmpty()
        ? repository.run({u"merge-base"_s, u"--end-of-options"_s, base, u"HEAD"_s})
        : repository.head().isEmpty() ? repository.run({u"hash-object"_s, u"-t"_s, u"tree"_s, u"--stdin"_s})
                                      : repository.head().toLatin1();
    if (!output)
        return fail(ErrorKind::NotFound,
                    WorkingTreeText::tr("Git finds no commit that this branch shares with “%1”.").arg(base));
    return QString::fromLatin1(output->trimmed());
}

/// Writes the files `names` of `commit` below `folder`, with the line ends that a checkout would give them.
Result<void> checkOut(const GitRepository &repository, const QString &commit, const QByteArray &names,
                      const QString &folder)
{
    const auto run = [&](const QStringList &arguments, const QByteArray &input = {}) {
        ProcessSpec git = repository.process(arguments);
        git.environment.insert(u"GIT_INDEX_FILE"_s, folder + u".index"_s);
        addGitSetting(git.environment, u"core.splitIndex"_s, u"false"_s);
        return runGit(git, input);
    };
    auto step = run({u"read-tree"_s, commit});
    step =
        step ? run({u"checkout-index"_s, u"--prefix=%1/"_s.arg(folder), u"-z"_s, u"--stdin"_s}, names) : step;
    return step ? Result<void>() : fail(step);
}

/// Git knows no permission but "executable".
Result<FileState> asGitSeesIt(Result<FileState> state, bool tracksModes)
{
    if (state && state->kind == FileState::Kind::Folder)
        return FileState();
    if (state && state->kind == FileState::Kind::File)
        state->mode = tracksModes && (state->mode.value_or(0) & S_IXUSR) ? 0755 : 0644;
    return state;
}

} // namespace

Result<ReviewRequest> readWorkingTreeChanges(const QString &root, const QString &base)
{
    const auto repository = GitRepository::find(root);
    const auto commit = repository ? commitToCompareWith(*repository, base) : fail(repository);
    if (!commit)
        return fail(commit);
    const QStringList project{u"--"_s, u":(literal)"_s + root};
    const auto tracked = [&](const QString &filter) {
        return repository->run(QStringList{u"diff"_s, u"--name-only"_s, u"-z"_s, u"--no-renames"_s,
                                           u"--no-ext-diff"_s, u"--ignore-submodules=all"_s,
                                           u"--diff-filter="_s + filter, *commit}
                               + project);
    };
    const auto former = tracked(u"a"_s);
    const auto added = former ? tracked(u"A"_s) : former;
    const auto untracked = added
        ? repository->run(QStringList{u"ls-files"_s, u"-z"_s, u"--others"_s, u"--exclude-standard"_s}
                          + project)
        : added;
    if (!untracked)
        return fail(untracked);
    QStringList paths = repository->pathsIn(*former + *added + *untracked);
    paths.removeDuplicates();
    paths.sort();
    const auto tooLarge =
        fail(ErrorKind::TooLarge,
             WorkingTreeText::tr("That is too large to review: the limit is %L1 files and %2 MiB.")
                 .arg(DraftReviewer::maxChanges)
                 .arg(DraftReviewer::maxBytes >> 20));
    if (paths.size() > DraftReviewer::maxChanges)
        return tooLarge;

    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return fail(ErrorKind::Io, scratch.errorString());
    const QString folder = realPath(scratch.path()) + u"/base"_s;
    if (const auto written = checkOut(*repository, *commit, *former, folder); !written)
        return fail(written);

    std::atomic<qint64> bytes = 0;
    const bool tracksModes = repository->setting(u"core.filemode"_s) != u"false";
    const QList<std::optional<FileChange>> changes =
        QtConcurrent::blockingMapped(paths, [&](const QString &path) -> std::optional<FileChange> {
            if (bytes > DraftReviewer::maxBytes)
                return std::nullopt;
            const auto before =
                asGitSeesIt(FileState::read(folder + u'/' + repository->relative(path)), tracksModes);
            const auto after = asGitSeesIt(FileState::read(QDir::cleanPath(path)), tracksModes);
            if (!before || !after)
                return std::nullopt;
            bytes += std::max(before->bytes.size(), after->bytes.size());
            return FileChange(path, *before, *after);
        });
    if (bytes > DraftReviewer::maxBytes)
        return tooLarge;

    ReviewRequest review{.git = GitFacts{base}};
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (!changes[index])
            review.git->unreviewable.append(paths[index]);
        else if (!changes[index]->hunks().isEmpty())
            review.changes.append(*changes[index]);
    }
    return review;
}

Result<QString> findBaseBranch(const QString &root)
{
    const auto repository = GitRepository::find(root);
    if (!repository)
        return fail(repository);
    for (const QString &name : {u"origin/HEAD"_s, u"main"_s, u"master"_s}) {
        if (const auto found =
                repository->run({u"rev-parse"_s, u"--verify"_s, u"--quiet"_s, u"--abbrev-ref"_s, name}))
            return QFile::decodeName(found->trimmed());
    }
    return QString();
}

} // namespace systole
