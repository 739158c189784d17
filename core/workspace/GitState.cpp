#include "core/workspace/GitState.h"

#include "core/workspace/Git.h"

#include <QFile>

#include <git2.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int recentCommitCount = 5;

QString currentBranch(git_repository *repository)
{
    const auto head = makeGit<git_reference, git_reference_free>(git_reference_lookup, repository, "HEAD");
    const QString target = head ? QString::fromUtf8(git_reference_symbolic_target(head.get())) : QString();
    return target.section(u'/', 2);
}

QStringList recentCommits(git_repository *repository)
{
    QStringList commits;
    git_oid id{};
    if (git_reference_name_to_id(&id, repository, "HEAD") != 0)
        return commits;
    git_commit *found = nullptr;
    while (commits.size() < recentCommitCount && git_commit_lookup(&found, repository, &id) == 0) {
        const GitPtr<git_commit, git_commit_free> commit(found);
        commits.append(QString::fromLatin1(git_oid_tostr_s(&id)).first(7) + u' '
                       + QString::fromUtf8(git_commit_summary(commit.get())));
        if (git_commit_parentcount(commit.get()) == 0)
            break;
        id = *git_commit_parent_id(commit.get(), 0);
    }
    return commits;
}

QString statusCode(unsigned flags)
{
    if (flags & GIT_STATUS_CONFLICTED)
        return u"UU"_s;
    if (flags == GIT_STATUS_WT_NEW)
        return u"??"_s;
    QString code = u"  "_s;
    if (flags & (GIT_STATUS_INDEX_MODIFIED | GIT_STATUS_INDEX_TYPECHANGE))
        code[0] = u'M';
    if (flags & GIT_STATUS_INDEX_NEW)
        code[0] = u'A';
    if (flags & GIT_STATUS_INDEX_DELETED)
        code[0] = u'D';
    if (flags & (GIT_STATUS_WT_MODIFIED | GIT_STATUS_WT_TYPECHANGE))
        code[1] = u'M';
    if (flags & GIT_STATUS_WT_DELETED)
        code[1] = u'D';
    return code;
}

} // namespace

std::optional<GitState> readGitState(const QString &folder)
{
    const GitRepository repository = openRepository(folder);
    if (!repository)
        return std::nullopt;
    return GitState{currentBranch(repository.get()), recentCommits(repository.get())};
}

QStringList readGitChanges(const QString &folder)
{
    QStringList changes;
    const GitRepository repository = openRepository(folder);
    if (!repository)
        return changes;
    git_status_options options = GIT_STATUS_OPTIONS_INIT;
    options.flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_EXCLUDE_SUBMODULES;
    const auto collect = [](const char *path, unsigned flags, void *list) {
        static_cast<QStringList *>(list)->append(statusCode(flags) + u' ' + QFile::decodeName(path));
        return 0;
    };
    git_status_foreach_ext(repository.get(), &options, collect, &changes);
    return changes;
}

} // namespace systole
