#include "core/workspace/GitState.h"

#include "core/workspace/Git.h"

#include <QDir>
#include <QRegularExpression>

#include <git2.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int recentCommitCount = 5;

using Repository = GitPtr<git_repository, git_repository_free>;

Repository openRepository(const QString &folder)
{
    for (QDir above(folder); !above.exists(u".git"_s);) {
        if (!above.cdUp())
            return nullptr;
    }
    initialiseGit();
    git_repository *repository = nullptr;
    git_repository_open_ext(&repository, QFile::encodeName(folder).constData(), 0, nullptr);
    return Repository(repository);
}

QString currentBranch(git_repository *repository)
{
    git_reference *found = nullptr;
    git_reference_lookup(&found, repository, "HEAD");
    const GitPtr<git_reference, git_reference_free> head(found);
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

QDir workingTree(git_repository *repository)
{
    return {QFile::decodeName(git_repository_workdir(repository))};
}

QStringList emptySubmodules(git_repository *repository)
{
    QStringList folders;
    const QDir tree = workingTree(repository);
    git_config *opened = nullptr;
    if (!tree.exists(u".gitmodules"_s)
        || git_config_open_ondisk(&opened, QFile::encodeName(tree.filePath(u".gitmodules"_s)).constData())
            != 0)
        return folders;
    const GitPtr<git_config, git_config_free> modules(opened);
    const auto collect = [](const git_config_entry *entry, void *list) {
        static_cast<QStringList *>(list)->append(QFile::decodeName(entry->value));
        return 0;
    };
    git_config_foreach_match(modules.get(), R"(^submodule\..*\.path$)", collect, &folders);
    for (QString &folder : folders)
        folder = tree.filePath(folder);
    folders.removeIf([](const QString &folder) { return QDir(folder).exists(u".git"_s); });
    return folders;
}

} // namespace

std::optional<GitState> readGitState(const QString &folder)
{
    const Repository repository = openRepository(folder);
    if (!repository)
        return std::nullopt;
    return GitState{currentBranch(repository.get()), recentCommits(repository.get())};
}

QStringList readGitChanges(const QString &folder)
{
    QStringList changes;
    const Repository repository = openRepository(folder);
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

GitSetup readGitSetup(const QString &folder)
{
    const Repository repository = openRepository(folder);
    git_config *opened = nullptr;
    if (!repository || git_repository_config_snapshot(&opened, repository.get()) != 0)
        return {.namesPrograms = QDir(folder).exists(u".git"_s)};
    const GitPtr<git_config, git_config_free> config(opened);

    GitSetup setup{{QFile::decodeName(git_repository_path(repository.get())),
                    QFile::decodeName(git_repository_commondir(repository.get()))},
                   {},
                   emptySubmodules(repository.get())};
    if (const char *hooks = nullptr; git_config_get_string(&hooks, config.get(), "core.hookspath") == 0)
        setup.hooksFolder = workingTree(repository.get()).filePath(QFile::decodeName(hooks));

    const auto isLocal = [](const git_config_entry *entry, void *) {
        return entry->level >= GIT_CONFIG_LEVEL_LOCAL ? 1 : 0;
    };
    setup.namesPrograms =
        git_config_foreach_match(
            config.get(),
            R"(^(core\.fsmonitor|diff\.external|diff\..*\.(command|textconv)|filter\..*|gpg\..*program|includeif\..*|extensions\.worktreeconfig)$)",
            isLocal, nullptr)
        != 0;
    return setup;
}

bool gitTracksAny(const QString &folder, const std::function<bool(const QString &)> &test)
{
    const Repository repository = openRepository(folder);
    if (!repository)
        return false;
    git_index *opened = nullptr;
    if (git_repository_index(&opened, repository.get()) != 0)
        return true;
    const GitPtr<git_index, git_index_free> index(opened);
    const QDir tree = workingTree(repository.get());
    for (std::size_t position = 0; position < git_index_entrycount(opened); ++position) {
        if (test(tree.filePath(QFile::decodeName(git_index_get_byindex(opened, position)->path))))
            return true;
    }
    return false;
}

} // namespace systole
