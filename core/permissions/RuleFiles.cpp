#include "core/permissions/RuleFiles.h"

#include "core/base/Paths.h"
#include "core/permissions/RuleMatch.h"

#include <QFile>
#include <QMap>

#include <filesystem>

#include <fnmatch.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int levelsElsewhere = 3;
constexpr int everyLevel = std::numeric_limits<int>::max();

class Search
{
public:
    Search(const Policy &policy, const QString &family, const FileTree &files)
        : m_policy(policy)
        , m_family(family)
        , m_files(files)
    {
        for (const Rule &rule : policy.deny) {
            if (rule.names(family) && !rule.pathPattern().isEmpty())
                plan(rule);
        }
        for (const auto &[folder, levels] : m_levels.asKeyValueRange())
            walk(QFile::encodeName(folder).toStdString(), levels, isWithinAny(folder, policy.workFolders));
    }

    QStringList found;

private:
    void plan(const Rule &rule)
    {
        for (const QString &folder : m_policy.workFolders) {
            if (rule.matchesPath(m_family, folder))
                found.append(folder);
        }
        const QString pattern = rule.pathPattern();
        const QString start = GlobPattern::fixedStart(pattern);
        if (GlobPattern::escape(start) == pattern) {
            found.append(start);
            return;
        }

        const QString name = pattern.section(u'/', -1);
        m_names.append(name.contains(u'{') || name.contains(u'}') ? "*" : QFile::encodeName(name));
        const bool goesDeep = pattern.contains(u"**");
        const int levels = goesDeep ? levelsElsewhere : pattern.count(u'/') - start.count(u'/') + 1;
        m_levels[start] = std::max(
            m_levels[start], goesDeep && isWithinAny(start, m_policy.workFolders) ? everyLevel : levels);
        for (const QString &folder : goesDeep ? m_policy.workFolders : QStringList()) {
            if (isWithin(folder, start))
                m_levels[folder] = everyLevel;
        }
    }

    void walk(const std::filesystem::path &folder, int levels, bool commandsCanWrite)
    {
        std::error_code error;
        std::filesystem::directory_iterator entry(nameOf(folder), error);
        // One command could make a folder unreadable to defeat this search, and the next command could make
        // it readable again.
        if (error == std::errc::permission_denied && commandsCanWrite)
            found.append(QFile::decodeName(folder.c_str()));
        for (std::error_code ignored; entry != std::filesystem::directory_iterator();
             entry.increment(error)) {
            const std::filesystem::path path = folder / entry->path().filename();
            if (matches(path))
                found.append(QFile::decodeName(path.c_str()));
            else if (levels > 1 && !entry->is_symlink(ignored) && entry->is_directory(ignored)
                     && path != m_repository && path != "/proc" && path != "/sys")
                walk(path, levels - 1, commandsCanWrite);
        }
    }

    std::filesystem::path nameOf(const std::filesystem::path &folder) const
    {
        const QString path = QFile::decodeName(folder.c_str());
        const QString name = m_files.nameOf(path);
        return name == path ? folder : std::filesystem::path(QFile::encodeName(name).toStdString());
    }

    bool matches(const std::filesystem::path &path) const
    {
        // The name alone rules out most files, and is much faster to check.
        const std::string name = path.filename();
        const auto fits = [&name](const QByteArray &pattern) {
            return ::fnmatch(pattern.constData(), name.c_str(), 0) == 0;
        };
        return std::ranges::any_of(m_names, fits)
            && anyMatchesPath(m_policy.deny, m_family, QFile::decodeName(path.c_str()));
    }

    const Policy &m_policy;
    QString m_family;
    FileTree m_files;
    std::filesystem::path m_repository =
        QFile::encodeName(m_policy.workFolders.first() + u"/.git"_s).toStdString();
    QByteArrayList m_names;
    QMap<QString, int> m_levels;
};

} // namespace

QStringList deniedPaths(const Policy &policy, const QString &family, const FileTree &files)
{
    return Search(policy, family, files).found;
}

} // namespace systole
