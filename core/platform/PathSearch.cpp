#include "core/platform/PathSearch.h"

#include "core/platform/Files.h"
#include "core/platform/FolderWatch.h"

#include <QCache>
#include <QFile>

#include <mutex>
#include <set>

#include <fcntl.h>

namespace systole {
namespace {

constexpr qsizetype maxRememberedSearches = 32;

/// The result of one PathSearch. Its paths are relative to the root.
class RememberedSearch
{
public:
    explicit RememberedSearch(const QString &root)
        : m_root(QFile::encodeName(root.endsWith(u'/') ? root : root + u'/'))
        , m_watch(m_root)
    {
    }

    PathSearch::Found update(const PathSearch &search)
    {
        const std::scoped_lock lock(m_mutex);
        const ChangedPaths changes = m_watch.takeChanges();
        forget({}, changes);
        if (!changes.isEmpty())
            enter(AT_FDCWD, m_root.size() > 1 ? m_root.chopped(1).constData() : "/", {}, changes, search);
        return {absolutePaths(m_matches), absolutePaths(m_forbidden)};
    }

private:
    void forget(const QByteArray &path, const ChangedPaths &changes)
    {
        for (const auto &[name, below] : changes.entries)
            forget(path + name.c_str() + '/', below);
        if (!changes.isWhole)
            return;
        for (std::set<QByteArray> *paths : {&m_matches, &m_forbidden}) {
            for (auto each = paths->lower_bound(path); each != paths->end() && each->startsWith(path);)
                each = paths->erase(each);
        }
    }

    void enter(int parent, const char *name, const QByteArray &path, const ChangedPaths &changes,
               const PathSearch &search)
    {
        const OpenFolder folder = openFolder(parent, name);
        if (!folder) {
            if (errno == EACCES)
                m_forbidden.insert(path);
            if (errno != ENOENT && errno != ENOTDIR && errno != ELOOP)
                m_watch.markChanged(path);
            return;
        }
        const int descriptor = ::dirfd(folder.get());
        const QByteArray absolute = m_root + path;
        const auto visit = [&](const char *inner, bool mayBeFolder, const ChangedPaths &below) {
            using enum PathSearch::Choice;
            const PathSearch::Choice choice = search.choose(absolute, inner);
            if (choice == Take || choice == TakeAndEnter)
                m_matches.insert(path + inner + '/');
            if ((choice == Pass || choice == TakeAndEnter) && mayBeFolder)
                enter(descriptor, inner, path + inner + '/', below, search);
        };

        for (const auto &[inner, below] : changes.entries) {
            struct stat status = {};
            if (::fstatat(descriptor, inner.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 || errno == EACCES)
                visit(inner.c_str(), true, below);
        }
        if (!changes.isWhole)
            return;
        m_watch.add(descriptor, path);
        while (const dirent *entry = ::readdir(folder.get())) {
            if (const std::string_view inner = static_cast<const char *>(entry->d_name);
                inner != "." && inner != "..")
                visit(inner.begin(), entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN, changes);
        }
    }

    QStringList absolutePaths(const std::set<QByteArray> &paths) const
    {
        QStringList absolute;
        for (const QByteArray &path : paths)
            absolute.append(QFile::decodeName(QByteArray(m_root + path).chopped(1)));
        return absolute;
    }

    std::mutex m_mutex;
    QByteArray m_root;
    FolderWatch m_watch;
    // Each path ends in "/", so that it sorts directly before the paths below it.
    std::set<QByteArray> m_matches;
    std::set<QByteArray> m_forbidden;
};

std::shared_ptr<RememberedSearch> rememberedFor(const PathSearch &search)
{
    using Cache = QCache<QStringList, std::shared_ptr<RememberedSearch>>;
    static std::mutex mutex;
    // The cache is never destroyed, since removing thousands of watches would only delay the exit.
    static auto *const cache = new Cache(maxRememberedSearches);

    const std::scoped_lock lock(mutex);
    const QStringList key{search.root, search.key};
    if (!cache->contains(key))
        cache->insert(key, new std::shared_ptr(std::make_shared<RememberedSearch>(search.root)));
    return *cache->object(key);
}

} // namespace

PathSearch::Found PathSearch::run() const
{
    return rememberedFor(*this)->update(*this);
}

} // namespace systole
