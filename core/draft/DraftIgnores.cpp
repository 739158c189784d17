#include "core/draft/DraftIgnores.h"

#include "core/base/Paths.h"
#include "core/workspace/FileState.h"

#include <QDir>

#include <git2/ignore.h>
#include <git2/sys/repository.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr const char *alwaysIgnored =
    "node_modules/\n__pycache__/\n.pytest_cache/\n.mypy_cache/\n.ruff_cache/\n";

QByteArray relativeTo(const QString &top, const QString &path)
{
    return QFile::encodeName(path.sliced(top.endsWith(u'/') ? top.size() : top.size() + 1));
}

bool matchesRules(git_repository *repository, const QByteArray &name)
{
    int ignored = 0;
    git_ignore_path_is_ignored(&ignored, repository, name.constData());
    return ignored != 0;
}

/// libgit2 drops a `!name` that undoes no rule of its own file, though it may undo one of a folder above.
QByteArray withNegationsKept(const QByteArray &rules)
{
    QByteArray kept;
    for (const QByteArray &line : rules.split('\n'))
        kept += (line.startsWith('!') ? QByteArray(line.sliced(1) + '\n') : QByteArray()) + line + '\n';
    return kept;
}

} // namespace

DraftIgnores::DraftIgnores(const QString &root, const FileTree &upper)
    : m_root(root)
    , m_upper(upper)
{
}

bool DraftIgnores::ignores(const QString &path, bool isFolder)
{
    const QString folder = path.section(u'/', 0, -2);
    const auto repository = repositoryAt(folder);
    copyRulesOf(folder, *repository);
    const bool matches =
        matchesRules(repository->git.get(), relativeTo(repository->top, path) + (isFolder ? "/" : ""))
        || (isFolder && !contentOf(path + u"/pyvenv.cfg"_s).isEmpty());
    return matches && !tracks(*repository, path);
}

std::shared_ptr<DraftIgnores::Repository> DraftIgnores::open(const QString &folder)
{
    initialiseGit();
    auto repository = std::make_shared<Repository>();
    GitRepository git = openRepository(folder);
    const char *workdir = git ? git_repository_workdir(git.get()) : nullptr;
    const QString top = QDir::cleanPath(QFile::decodeName(workdir));
    // One for the files of a home folder ignores whole projects.
    repository->isReal = workdir && isWithin(folder, top)
        && (top == folder || !matchesRules(git.get(), relativeTo(top, folder) + '/'));
    repository->top = repository->isReal ? top : folder;
    // Anew, since the first has read the project's own rules.
    repository->git = repository->isReal ? openRepository(folder)
                                         : makeGit<git_repository, git_repository_free>(git_repository_new);
    git_repository_set_workdir(repository->git.get(), QFile::encodeName(repository->rules.path()).constData(),
                               0);
    git_ignore_add_rule(repository->git.get(), alwaysIgnored);
    return repository;
}

bool DraftIgnores::tracks(Repository &repository, const QString &path)
{
    if (!repository.isReal)
        return false;
    if (!repository.index)
        repository.index = makeGit<git_index, git_index_free>(git_repository_index, repository.git.get());
    if (!repository.index) // libgit2 cannot read every kind.
        return QFileInfo(path).isFile();
    const QByteArray name = relativeTo(repository.top, path);
    return git_index_find(nullptr, repository.index.get(), name.constData()) == 0
        || git_index_find_prefix(nullptr, repository.index.get(), QByteArray(name + '/').constData()) == 0;
}

std::shared_ptr<DraftIgnores::Repository> DraftIgnores::repositoryAt(const QString &folder)
{
    if (!m_repositories.contains(folder)) {
        const bool isTop = folder == m_root || QFileInfo::exists(folder + u"/.git"_s);
        m_repositories.insert(folder, isTop ? open(folder) : repositoryAt(folder.section(u'/', 0, -2)));
    }
    return m_repositories.value(folder);
}

void DraftIgnores::copyRulesOf(const QString &folder, Repository &repository) const
{
    if (!isWithin(folder, repository.top) || repository.copiedFolders.contains(folder)
        || !repository.rules.isValid())
        return;
    repository.copiedFolders.insert(folder);
    copyRulesOf(folder.section(u'/', 0, -2), repository);

    const QByteArray rules = contentOf(folder + u"/.gitignore"_s);
    const QString copy = repository.rules.path() + u'/' + folder.sliced(repository.top.size());
    QFile file(copy + u"/.gitignore"_s);
    if (!rules.isEmpty() && QDir().mkpath(copy) && file.open(QIODevice::WriteOnly))
        file.write(withNegationsKept(rules));
}

QByteArray DraftIgnores::contentOf(const QString &path) const
{
    auto state = FileState::read(path, m_upper);
    if (state && !state->exists())
        state = FileState::read(path);
    return state && state->kind == FileState::Kind::File ? state->bytes : QByteArray();
}

} // namespace systole
