#include "core/git/IgnoreRules.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"
#include "core/platform/RunProcess.h"

#include <QCache>
#include <QDir>
#include <QFileInfo>

#include <mutex>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString folderOf(const QString &path)
{
    return path.left(std::max<qsizetype>(1, path.lastIndexOf(u'/')));
}

/// Errors are not reported: a missing or truncated file only means that fewer paths are ignored.
void writeScratchFile(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (QDir().mkpath(folderOf(path)) && file.open(QIODevice::WriteOnly)
        && (file.write(bytes) < 0 || !file.flush()))
        file.remove();
}

} // namespace

bool isCacheFolder(QStringView name)
{
    return name == u"__pycache__" || name == u".pytest_cache" || name == u".mypy_cache"
        || name == u".ruff_cache";
}

IgnoreRules::IgnoreRules(const QString &root, Reader reader)
    : m_root(root)
    , m_reader(std::move(reader))
{
}

IgnoreRules::~IgnoreRules()
{
    stopGit();
}

bool IgnoreRules::ignores(const QString &path, bool isFolder)
{
    const ScopePtr scope = scopeOf(folderOf(path));
    if (!isInstalledOrCached(path, isFolder) && !matchesPattern(scope, path, isFolder))
        return false;
    return !scope->repository || !scope->repository->tracks(path).value_or(true);
}

IgnoreRules::ScopePtr IgnoreRules::scopeOf(const QString &folder)
{
    if (!m_scopes.contains(folder)) {
        const bool isTop = folder.size() <= m_root.size() || QFileInfo::exists(folder + u"/.git"_s);
        m_scopes.insert(folder, isTop ? openScope(folder) : scopeOf(folderOf(folder)));
    }
    return m_scopes.value(folder);
}

IgnoreRules::ScopePtr IgnoreRules::openScope(const QString &top)
{
    if (const auto repository = GitRepository::find(top);
        repository && !repository->workingTree().isEmpty() && isWithin(top, repository->workingTree())) {
        auto scope = std::make_shared<const Scope>(Scope{repository->workingTree(), *repository});
        // A dotfiles repository in a home folder may ignore whole projects. Its rules are then not applied.
        if (scope->top == top || repository->tracks(top).value_or(true) || !matchesPattern(scope, top, true))
            return scope;
    }
    return std::make_shared<const Scope>(Scope{top});
}

bool IgnoreRules::isInstalledOrCached(const QString &path, bool isFolder) const
{
    const auto names = QStringView(path).mid(m_root.size()).split(u'/', Qt::SkipEmptyParts);
    const auto isSuchAFolder = [](QStringView name) {
        return name == u"node_modules" || isCacheFolder(name);
    };
    if (names.contains(u".git")
        || std::ranges::any_of(names.mid(0, names.size() - (isFolder ? 0 : 1)), isSuchAFolder))
        return true;
    const QString marker = path + u"/pyvenv.cfg"_s;
    return isFolder && (m_reader ? !m_reader(marker).isEmpty() : QFileInfo::exists(marker));
}

/// Starting git takes longer than most commands, so its answers are kept for as long as the rules are the
/// same.
bool IgnoreRules::matchesPattern(const ScopePtr &scope, const QString &path, bool isFolder)
{
    constexpr qsizetype maxAnswers = 50'000;
    static std::mutex mutex;
    static QCache<QString, bool> answers(maxAnswers);

    const QString key = digestOfRules(*scope, folderOf(path)) + path + (isFolder ? u"/"_s : QString());
    {
        const std::scoped_lock lock(mutex);
        if (const bool *known = answers.object(key))
            return *known;
    }
    const std::optional<bool> matches = askGit(scope, path, isFolder);
    if (const std::scoped_lock lock(mutex); matches)
        answers.insert(key, new bool(*matches));
    return matches.value_or(false);
}

/// Returns a digest of all that decides which of the entries in `folder` match a pattern.
QString IgnoreRules::digestOfRules(const Scope &scope, const QString &folder)
{
    const auto onDisk = [](const QString &path) {
        return readRegularFile(path, 1 << 24).value_or(QByteArray());
    };
    const QStringList key{scope.top, folder};
    if (const auto known = m_digests.constFind(key); known != m_digests.cend())
        return *known;
    const QString file = folder + u"/.gitignore"_s;
    QByteArrayList rules{m_reader ? m_reader(file) : onDisk(file)};
    if (folder.size() > scope.top.size()) {
        rules.append(digestOfRules(scope, folderOf(folder)).toLatin1());
    } else {
        rules << scope.top.toUtf8()
              << (scope.repository ? scope.repository->setting(u"core.ignorecase"_s).toUtf8() : "");
        std::ranges::transform(scope.repository ? scope.repository->excludeFiles()
                                                : QStringList{userGitFile(u"ignore"_s)},
                               std::back_inserter(rules), onDisk);
    }
    return *m_digests.insert(key, digestOf(rules.join('\0')).first(32));
}

std::optional<bool> IgnoreRules::askGit(const ScopePtr &scope, const QString &path, bool isFolder)
{
    if (m_gitScope != scope)
        startGit(scope);
    if (m_reader) {
        copyRules(*scope, folderOf(path));
        // git checks the disk to recognise a folder. Passing "name/" instead would also match "name/*".
        if (isFolder)
            QDir().mkpath(scratchPath(u"tree"_s + path));
    }

    // The "./" keeps git from reading a leading colon as a special path.
    m_git.write("./" + QFile::encodeName(path.mid(scope->top.size())) + '\0');
    // The answer has four fields: the file of the rule, its line, its pattern, and the path.
    QByteArray answer;
    while (answer.count('\0') < 4 && m_git.waitForReadyRead())
        answer += m_git.readAll();
    if (answer.count('\0') < 4) {
        m_gitScope.reset(); // git exits on a path that it refuses, such as a path behind a symlink.
        return std::nullopt;
    }
    const QByteArray pattern = answer.split('\0').value(2);
    return !pattern.isEmpty() && !pattern.startsWith('!');
}

void IgnoreRules::startGit(const ScopePtr &scope)
{
    stopGit();
    m_gitScope = scope;
    const QString tree = m_reader ? scratchPath(u"tree"_s + scope->top) : scope->top;
    const QString gitFolder =
        scope->repository ? scope->repository->gitFolder() : scratchPath(u"empty.git"_s);
    if (m_reader)
        QDir().mkpath(tree);
    if (!scope->repository) {
        // HEAD, objects and refs are the minimum that git accepts as a repository.
        writeScratchFile(gitFolder + u"/HEAD"_s, "ref: refs/heads/main\n");
        QDir(gitFolder).mkdir(u"objects"_s);
        QDir(gitFolder).mkdir(u"refs"_s);
    }
    ProcessSpec git =
        gitProcess(scope->top,
                   {u"--git-dir"_s, gitFolder, u"--work-tree"_s, tree, u"check-ignore"_s, u"--no-index"_s,
                    u"--stdin"_s, u"-z"_s, u"--verbose"_s, u"--non-matching"_s});
    git.workingFolder = tree;
    configureProcess(m_git, git);
    m_git.setStandardErrorFile(QProcess::nullDevice());
    m_git.start();
    m_git.waitForStarted();
}

void IgnoreRules::stopGit()
{
    m_git.kill();
    m_git.waitForFinished();
}

QString IgnoreRules::scratchPath(const QString &name)
{
    if (!m_scratch)
        m_scratch.emplace();
    // No file can be created below /dev/null, so without a scratch folder git fails and no pattern matches.
    return (m_scratch->isValid() ? m_scratch->path() : QProcess::nullDevice()) + u'/' + name;
}

/// git cannot use m_reader, so it gets a scratch working tree that holds only the .gitignore files.
void IgnoreRules::copyRules(const Scope &scope, const QString &folder)
{
    if (!isWithin(folder, scope.top) || m_copiedFolders.contains(folder))
        return;
    m_copiedFolders.insert(folder);
    copyRules(scope, folderOf(folder));
    const QString file = folder + u"/.gitignore"_s;
    if (const QByteArray rules = m_reader(file); !rules.isEmpty())
        writeScratchFile(scratchPath(u"tree"_s + file), rules);
}

} // namespace systole
