#include "core/permissions/RuleFiles.h"

#include "core/base/Paths.h"
#include "core/permissions/RuleMatch.h"
#include "core/platform/PathSearch.h"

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
    Search(const Policy &policy, const QString &family, const MountNamespace *overlay)
        : m_policy(policy)
        , m_family(family)
    {
        for (const Rule &rule : policy.deny) {
            if (rule.names(family) && !rule.pathPattern().isEmpty())
                plan(rule);
        }
        for (const auto &[folder, levels] : m_levels.asKeyValueRange()) {
            const QByteArray path = QFile::encodeName(folder);
            if (levels == everyLevel)
                searchAll(folder);
            else
                walk(path.toStdString(), path.toStdString(), levels, isWithinAny(folder, policy.workFolders));
        }
        // Whatever else an overlay shows has been written to one of its layers.
        for (const QString &layer : overlay && !m_levels.isEmpty() ? overlay->layerFolders() : QStringList())
            walk(overlay->root().toStdString(), QFile::encodeName(layer).toStdString(), everyLevel, true);
        found.removeDuplicates();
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
        m_patterns += rule.pathKey();
        const QString start = GlobPattern::fixedStart(pattern);
        if (GlobPattern::escape(start) == pattern) {
            if (rule.matchesPath(m_family, start))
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

    void searchAll(const QString &root)
    {
        const auto choose = [this](const QByteArray &folder, const char *name) {
            using enum PathSearch::Choice;
            if (matches(folder, name))
                return Take;
            return qstrcmp(name, ".git") == 0 && (folder + name).toStdString() == m_repository ? Skip : Pass;
        };
        const auto [matching, forbidden] = PathSearch{root, m_family + m_patterns, choose}.run();
        // One command could make a folder unreadable to defeat this search, and the next command could make
        // it readable again.
        found += matching + forbidden;
    }

    /// Searches `folder`, whose entries are found at `location`.
    void walk(const std::filesystem::path &folder, const std::filesystem::path &location, int levels,
              bool commandsCanWrite)
    {
        std::error_code error;
        std::filesystem::directory_iterator entry(location, error);
        if (error == std::errc::permission_denied && commandsCanWrite)
            found.append(QFile::decodeName(folder.c_str()));
        for (std::error_code ignored; entry != std::filesystem::directory_iterator();
             entry.increment(error)) {
            const std::filesystem::path path = folder / entry->path().filename();
            if (matches((folder / "").c_str(), path.filename().c_str()))
                found.append(QFile::decodeName(path.c_str()));
            else if (levels > 1 && !entry->is_symlink(ignored) && entry->is_directory(ignored)
                     && path != m_repository && path != "/proc" && path != "/sys")
                walk(path, entry->path(), levels - 1, commandsCanWrite);
        }
    }

    bool matches(const QByteArray &folder, const char *name) const
    {
        // The name alone rules out most files, and is much faster to check.
        const auto fits = [name](const QByteArray &pattern) {
            return ::fnmatch(pattern.constData(), name, 0) == 0;
        };
        return std::ranges::any_of(m_names, fits)
            && anyMatchesPath(m_policy.deny, m_family, QFile::decodeName(folder + name));
    }

    const Policy &m_policy;
    QString m_family;
    QString m_patterns;
    std::filesystem::path m_repository =
        QFile::encodeName(m_policy.workFolders.first() + u"/.git"_s).toStdString();
    QByteArrayList m_names;
    QMap<QString, int> m_levels;
};

} // namespace

PathTest readRuleTest(const QList<Rule> &rules)
{
    QString key;
    for (const Rule &rule : rules)
        key += rule.names(u"Read"_s) ? rule.text() + u'\n' + rule.pathKey() : QString();
    return {key, [rules](const QString &path) { return anyMatchesPath(rules, u"Read"_s, path); }};
}

QStringList deniedPaths(const Policy &policy, const QString &family, const MountNamespace *overlay)
{
    return Search(policy, family, overlay).found;
}

} // namespace systole
