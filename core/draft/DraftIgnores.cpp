#include "core/draft/DraftIgnores.h"

#include "core/base/Files.h"
#include "core/checkpoints/IgnoreRules.h"
#include "core/workspace/FileState.h"

#include <QDir>

#include <git2/ignore.h>
#include <git2/sys/repository.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Null if there is none, or if it ignores the whole project, as one for the files in a home folder does.
GitRepository repositoryOf(const QString &root)
{
    GitRepository repository = openRepository(root);
    const char *workdir = repository ? git_repository_workdir(repository.get()) : nullptr;
    if (!workdir || !isWithin(root, QDir::cleanPath(QFile::decodeName(workdir))))
        return nullptr;
    const QByteArray inside = QByteArray(QFile::encodeName(root) + '/').sliced(qstrlen(workdir));
    int ignored = 0;
    if (!inside.isEmpty())
        git_ignore_path_is_ignored(&ignored, repository.get(), inside.constData());
    return ignored ? nullptr : std::move(repository);
}

} // namespace

DraftIgnores::DraftIgnores(const QString &root, const FileTree &upper)
    : m_root(root)
    , m_upper(upper)
{
}

bool DraftIgnores::ignores(const QString &path, bool isFolder)
{
    if (!m_rules)
        open();
    if (!matchesRules(path, isFolder))
        return false;
    if (!m_index)
        m_index = makeGit<git_index, git_index_free>(git_repository_index, m_repository.get());
    const QByteArray name = inRepository(path);
    return !m_index
        || (git_index_find(nullptr, m_index.get(), name.constData()) != 0
            && git_index_find_prefix(nullptr, m_index.get(), QByteArray(name + '/').constData()) != 0);
}

void DraftIgnores::open()
{
    initialiseGit();
    m_rules.emplace();
    m_repository = repositoryOf(m_root);
    m_top = m_repository ? QDir::cleanPath(QFile::decodeName(git_repository_workdir(m_repository.get())))
                         : m_root;
    if (!m_repository)
        m_repository = makeGit<git_repository, git_repository_free>(git_repository_new);
    git_repository_set_workdir(m_repository.get(), QFile::encodeName(m_rules->path()).constData(), 0);
    git_ignore_add_rule(m_repository.get(), alwaysIgnored);
}

bool DraftIgnores::matchesRules(const QString &path, bool isFolder)
{
    copyRulesOf(path.section(u'/', 0, -2));
    int ignored = 0;
    git_ignore_path_is_ignored(&ignored, m_repository.get(),
                               QByteArray(inRepository(path) + (isFolder ? "/" : "")).constData());
    return ignored != 0;
}

void DraftIgnores::copyRulesOf(const QString &folder)
{
    if (!isWithin(folder, m_top) || m_copiedFolders.contains(folder) || !m_rules->isValid())
        return;
    m_copiedFolders.insert(folder);
    copyRulesOf(folder.section(u'/', 0, -2));

    const QString path = folder + u"/.gitignore"_s;
    auto rules = FileState::read(path, m_upper);
    if (rules && !rules->exists())
        rules = FileState::read(path);
    const QString copy = m_rules->path() + folder.sliced(m_top.size());
    QFile file(copy + u"/.gitignore"_s);
    if (rules && rules->kind == FileState::Kind::File && QDir().mkpath(copy)
        && file.open(QIODevice::WriteOnly))
        file.write(rules->bytes);
}

QByteArray DraftIgnores::inRepository(const QString &path) const
{
    return QFile::encodeName(path.sliced(m_top.size() + 1));
}

} // namespace systole
