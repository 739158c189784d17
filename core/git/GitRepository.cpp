#include "core/git/GitRepository.h"

#include "core/base/Paths.h"
#include "core/platform/RealPath.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the nearest folder that may be the top of a repository. This avoids starting git outside a
/// repository.
std::optional<QString> nearestTop(QString folder)
{
    while (!QFileInfo::exists(folder + u"/.git"_s) && !QFileInfo::exists(folder + u"/HEAD"_s)) {
        if (!folder.contains(u'/'))
            return std::nullopt;
        folder.truncate(folder.lastIndexOf(u'/'));
    }
    return folder.isEmpty() ? u"/"_s : folder;
}

/// Reads the output of `git config --list --null --show-scope --show-origin`.
QList<GitRepository::Setting> parseSettings(const QByteArray &output, const QString &folder)
{
    QList<GitRepository::Setting> settings;
    const QStringList fields = QFile::decodeName(output).split(QChar::Null);
    for (qsizetype index = 0; index + 2 < fields.size(); index += 3) {
        const QString &scope = fields[index];
        const QString &origin = fields[index + 1];
        const QString &entry = fields[index + 2];
        if (origin.startsWith(u"file:"))
            settings.append({entry.section(u'\n', 0, 0), entry.section(u'\n', 1),
                             QDir(folder).filePath(origin.section(u':', 1)),
                             scope == u"local" || scope == u"worktree"});
    }
    return settings;
}

QStringList listSettings()
{
    return {u"config"_s, u"--list"_s, u"--null"_s, u"--show-scope"_s, u"--show-origin"_s};
}

/// Returns the first of the sorted, NUL-ended names that is not less than `wanted`.
QByteArrayView lowerBound(QByteArrayView names, QByteArrayView wanted)
{
    QByteArrayView found;
    while (!names.isEmpty()) {
        const qsizetype start = names.first(names.size() / 2).lastIndexOf('\0') + 1;
        const QByteArrayView name(names.data() + start);
        if (name.compare(wanted) < 0) {
            names = names.sliced(start + name.size() + 1);
        } else {
            found = name;
            names = names.first(start);
        }
    }
    return found;
}

} // namespace

Result<GitRepository> GitRepository::find(const QString &folder)
{
    const auto start = nearestTop(realPath(folder));
    if (!start)
        return fail(ErrorKind::NotFound, u"%1 is not in a git repository."_s.arg(folder));
    GitRepository repository;
    if (const auto located = repository.locate(*start); !located)
        return fail(located);
    if (const auto read = repository.readSettings(); !read)
        return fail(read);
    return repository;
}

Result<void> GitRepository::locate(const QString &start)
{
    const auto linesOf = [](const QByteArray &output) {
        return QFile::decodeName(output).chopped(1).split(u'\n');
    };
    const auto output = runGitCached(start,
                                     {u"rev-parse"_s, u"--path-format=absolute"_s, u"--git-dir"_s,
                                      u"--git-common-dir"_s, u"--show-cdup"_s},
                                     [&](const QByteArray &answer) {
                                         const QStringList lines = linesOf(answer);
                                         return QStringList{start + u"/.git"_s,
                                                            start + u"/.git/HEAD"_s,
                                                            start + u"/HEAD"_s,
                                                            lines.value(0) + u"/commondir"_s,
                                                            lines.value(0) + u"/config.worktree"_s,
                                                            lines.value(1) + u"/config"_s};
                                     });
    if (!output)
        return fail(output);
    const QStringList lines = linesOf(*output);
    if (lines.size() > 3 || !QFileInfo(lines.value(0)).isDir() || !QFileInfo(lines.value(1)).isDir())
        return fail(ErrorKind::Io, u"git names no folder for the repository. It takes git 2.33 or later."_s);
    m_gitFolder = lines[0];
    m_commonFolder = lines[1];
    m_workingTree = lines.size() == 3 ? QDir::cleanPath(QDir(start).filePath(lines[2])) : QString();
    return {};
}

Result<void> GitRepository::readSettings()
{
    const auto inputs = [this](const QByteArray &answer) {
        m_settings = parseSettings(answer, top());
        QStringList files{m_commonFolder + u"/config"_s, m_gitFolder + u"/config.worktree"_s,
                          m_gitFolder + u"/HEAD"_s,      QDir::homePath() + u"/.gitconfig"_s,
                          userGitFile(u"config"_s),      u"/etc/gitconfig"_s};
        std::ranges::transform(m_settings, std::back_inserter(files), &Setting::file);
        files += includedFiles();
        files.removeDuplicates();
        return files;
    };
    const auto output = runGitCached(top(), listSettings(), inputs);
    if (!output)
        return fail(output);
    m_settings = parseSettings(*output, top());
    return {};
}

QString GitRepository::mainWorkingTree() const
{
    return m_commonFolder.endsWith(u"/.git") ? QFileInfo(m_commonFolder).path() : m_workingTree;
}

QString GitRepository::setting(const QString &key) const
{
    const auto last = std::ranges::find(m_settings.crbegin(), m_settings.crend(), key, &Setting::key);
    return last == m_settings.crend() ? QString() : last->value;
}

QString GitRepository::pathSetting(const QString &key) const
{
    const QString value = setting(key);
    return value.isEmpty() ? value : QDir(top()).filePath(withTildeExpanded(value, QDir::homePath()));
}

QStringList GitRepository::excludeFiles() const
{
    return {userGitFile(u"ignore"_s), pathSetting(u"core.excludesfile"_s),
            m_commonFolder + u"/info/exclude"_s};
}

QStringList GitRepository::includedFiles() const
{
    QStringList files;
    for (const Setting &setting : m_settings) {
        if (setting.key.startsWith(u"include") && setting.key.endsWith(u".path"))
            files.append(QDir::cleanPath(
                QFileInfo(setting.file).dir().filePath(withTildeExpanded(setting.value, QDir::homePath()))));
    }
    return files;
}

Result<QStringList> GitRepository::submoduleFolders() const
{
    const QString file = m_workingTree + u"/.gitmodules"_s;
    if (m_workingTree.isEmpty() || !QFileInfo(file).isFile())
        return {};
    const auto output = runGitCached(top(), listSettings() << u"--file"_s << file,
                                     [&file](const QByteArray &) { return QStringList{file}; });
    if (!output)
        return fail(output);
    QStringList folders;
    for (const Setting &setting : parseSettings(*output, top())) {
        if (setting.key.endsWith(u".path"))
            folders.append(QDir::cleanPath(QDir(m_workingTree).filePath(setting.value)));
    }
    return folders;
}

Result<QString> GitRepository::branch() const
{
    const auto output = runGitCached(top(), {u"branch"_s, u"--show-current"_s}, [this](const QByteArray &) {
        return QStringList{m_gitFolder + u"/HEAD"_s, m_gitFolder + u"/reftable/tables.list"_s};
    });
    return output ? Result<QString>(QFile::decodeName(output->trimmed())) : fail(output);
}

Result<QByteArray> GitRepository::queryHead(const QStringList &arguments) const
{
    const auto name = branch();
    if (!name)
        return fail(name);
    return runGitCached(top(), arguments, [&](const QByteArray &) {
        return QStringList{m_gitFolder + u"/HEAD"_s, m_gitFolder + u"/reftable/tables.list"_s,
                           m_commonFolder + u"/refs/heads/"_s + *name, m_commonFolder + u"/packed-refs"_s,
                           m_commonFolder + u"/reftable/tables.list"_s};
    });
}

Result<QStringList> GitRepository::latestCommits(int count) const
{
    const auto output =
        queryHead({u"rev-list"_s, u"--max-count=%1"_s.arg(count), u"--first-parent"_s, u"--encoding=UTF-8"_s,
                   u"--format=%h %s"_s, u"--no-commit-header"_s, u"--ignore-missing"_s, u"HEAD"_s, u"--"_s});
    return output ? Result<QStringList>(QString::fromUtf8(*output).split(u'\n', Qt::SkipEmptyParts))
                  : fail(output);
}

QString GitRepository::head() const
{
    const auto output =
        queryHead({u"rev-list"_s, u"--max-count=1"_s, u"--ignore-missing"_s, u"HEAD"_s, u"--"_s});
    return QString::fromLatin1(output.value_or(QByteArray()).trimmed());
}

Result<QByteArray> GitRepository::trackedNames() const
{
    return runGitCached(top(), {u"ls-files"_s, u"-z"_s},
                        [this](const QByteArray &) { return QStringList{indexFile()}; });
}

Result<QByteArray> GitRepository::committedNames() const
{
    if (head().isEmpty())
        return QByteArray();
    return queryHead({u"ls-tree"_s, u"-r"_s, u"-z"_s, u"--name-only"_s, u"HEAD"_s});
}

Result<bool> GitRepository::tracks(const QString &path) const
{
    const auto names = trackedNames();
    if (!names)
        return fail(names);
    const QByteArray name = QFile::encodeName(relative(path));
    const QByteArray folder = name + '/';
    return lowerBound(*names, name) == name || lowerBound(*names, folder).startsWith(folder);
}

ProcessSpec GitRepository::process(const QStringList &arguments) const
{
    ProcessSpec git = gitProcess(top(), arguments);
    // The user's own filters are turned off too, because git-lfs in turn runs programs that the repository
    // names.
    for (const Setting &setting : m_settings) {
        if (setting.key.startsWith(u"filter."))
            addGitSetting(git.environment, setting.key,
                          setting.key.endsWith(u".required") ? u"false"_s : QString());
    }
    return git;
}

QStringList GitRepository::pathsIn(const QByteArray &names) const
{
    const QByteArray prefix = QFile::encodeName(m_workingTree) + (m_workingTree.endsWith(u'/') ? "" : "/");
    QStringList paths;
    for (const QByteArray &name : names.split('\0')) {
        if (!name.isEmpty())
            paths.append(QFile::decodeName(prefix + name));
    }
    return paths;
}

QString GitRepository::relative(const QString &path) const
{
    return path.mid(m_workingTree.size() + (m_workingTree.endsWith(u'/') ? 0 : 1));
}

} // namespace systole
