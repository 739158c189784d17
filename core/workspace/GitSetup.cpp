#include "core/workspace/GitSetup.h"

#include "core/base/Paths.h"
#include "core/workspace/Git.h"

#include <QDir>
#include <QRegularExpression>

#include <git2.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Index = GitPtr<git_index, git_index_free>;

struct Setting {
    QString key;
    QString value;
    bool isLocal = false;
};

QList<Setting> settingsIn(git_config *config)
{
    QList<Setting> settings;
    const auto collect = [](const git_config_entry *entry, void *list) {
        static_cast<QList<Setting> *>(list)->append({QString::fromUtf8(entry->name),
                                                     QFile::decodeName(entry->value),
                                                     entry->level >= GIT_CONFIG_LEVEL_LOCAL});
        return 0;
    };
    if (config)
        git_config_foreach(config, collect, &settings);
    return settings;
}

QString pathFrom(const QString &folder, const QString &named)
{
    return QDir::cleanPath(QDir(folder).filePath(withTildeExpanded(named, QDir::homePath())));
}

QString workingTreeOf(git_repository *repository)
{
    return QDir::cleanPath(QFile::decodeName(git_repository_workdir(repository)));
}

QStringList emptySubmodules(const QString &tree)
{
    const QString file = tree + u"/.gitmodules"_s;
    if (!QFileInfo(file).isFile())
        return {};
    const auto config =
        makeGit<git_config, git_config_free>(git_config_open_ondisk, QFile::encodeName(file).constData());
    QStringList folders;
    for (const Setting &setting : settingsIn(config.get())) {
        if (const QDir folder(pathFrom(tree, setting.value)); setting.key.endsWith(u".path")
            && folder.exists() && folder.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
            folders.append(folder.path());
    }
    return folders;
}

bool hasHooks(const QString &gitFolder)
{
    return std::ranges::any_of(QDir(gitFolder + u"/hooks"_s).entryList(QDir::Files | QDir::System),
                               [](const QString &name) { return !name.endsWith(u".sample"); });
}

Index indexOf(git_repository *repository)
{
    return makeGit<git_index, git_index_free>(git_repository_index, repository);
}

bool holdsAny(git_index *index, const QString &tree, const PathTest &test)
{
    for (std::size_t position = 0; position < git_index_entrycount(index); ++position) {
        if (test(tree + u'/' + QFile::decodeName(git_index_get_byindex(index, position)->path)))
            return true;
    }
    return false;
}

} // namespace

GitSetup GitSetup::of(const QString &folder)
{
    static const QRegularExpression runs(
        uR"(\A(core\.fsmonitor|diff\.external|diff\..*\.(command|textconv)|filter\..*|gpg\..*program|includeif\..*)"
        R"(|extensions\.(worktreeconfig|partialclone)|remote\..*\.promisor)\z)"_s);
    static const QRegularExpression usual(
        uR"(\A(core\.(repositoryformatversion|filemode|bare|logallrefupdates|worktree|ignorecase|symlinks)|user\..*)"
        R"(|remote\..*\.(url|fetch|tagopt)|branch\..*\.(remote|merge)|submodule\.(.*\.)?(url|active)|advice\..*)\z)"_s);

    const GitRepository repository = openRepository(folder);
    const auto config = repository
        ? makeGit<git_config, git_config_free>(git_repository_config_snapshot, repository.get())
        : nullptr;
    if (!config) {
        // git may well read what libgit2 cannot.
        const bool isUnknown = mayBeInRepository(folder);
        return {.namesPrograms = isUnknown, .isAsCloned = !isUnknown};
    }

    const QString common = QDir::cleanPath(QFile::decodeName(git_repository_commondir(repository.get())));
    GitSetup setup{workingTreeOf(repository.get()),
                   {QDir::cleanPath(QFile::decodeName(git_repository_path(repository.get()))), common}};
    setup.obeyedPaths = emptySubmodules(setup.workingTree);
    setup.isAsCloned = !hasHooks(common) && std::ranges::all_of(setup.gitFolders, [](const QString &path) {
        return realPath(path).split(u'/').contains(u".git");
    });
    for (const auto &[key, value, isLocal] : settingsIn(config.get())) {
        if (key == u"core.hookspath")
            setup.obeyedPaths.append(pathFrom(setup.workingTree, value));
        else if (key.startsWith(u"include") && key.endsWith(u".path"))
            setup.obeyedPaths.append(pathFrom(isLocal ? common : QDir::homePath(), value));
        setup.namesPrograms |= isLocal && runs.match(key).hasMatch();
        setup.isAsCloned &= !isLocal || usual.match(key).hasMatch();
    }
    return setup;
}

bool gitTracksAny(const QString &folder, const PathTest &test)
{
    const GitRepository repository = openRepository(folder);
    if (!repository)
        return false;
    const Index index = indexOf(repository.get());
    const QString tree = workingTreeOf(repository.get());
    if (!index || holdsAny(index.get(), tree, test))
        return true;

    const auto head =
        makeGit<git_object, git_object_free>(git_revparse_single, repository.get(), "HEAD^{tree}");
    // Only in memory.
    return head && git_index_read_tree(index.get(), reinterpret_cast<git_tree *>(head.get())) == 0
        && holdsAny(index.get(), tree, test);
}

std::optional<QString> copyIndexSkipping(const QString &folder, const PathTest &test, const QString &copy)
{
    const GitRepository repository = openRepository(folder);
    const Index index = repository ? indexOf(repository.get()) : nullptr;
    const QString tree = repository ? workingTreeOf(repository.get()) : QString();
    git_index *opened = nullptr;
    if (!index || !holdsAny(index.get(), tree, test)
        || git_index_open(&opened, QFile::encodeName(copy).constData()) != 0)
        return std::nullopt;

    const Index skipping(opened);
    git_index_clear(opened);
    for (std::size_t position = 0; position < git_index_entrycount(index.get()); ++position) {
        git_index_entry entry = *git_index_get_byindex(index.get(), position);
        if (test(tree + u'/' + QFile::decodeName(entry.path)))
            entry.flags |= GIT_INDEX_ENTRY_VALID;
        git_index_add(opened, &entry);
    }
    if (git_index_write(opened) != 0)
        return std::nullopt;
    return realPath(QFile::decodeName(git_index_path(index.get())));
}

} // namespace systole
