#include "core/process/ToolCaches.h"

#include "core/platform/FileTree.h"
#include "core/platform/Files.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Makes `path` a symlink to `target`, unless it exists. Commands can write to the cache, so this follows no
/// symlink that they may have left on the way.
void linkInCache(const QString &target, const QString &path)
{
    const FileTree files;
    for (const QString &folder : files.missingFoldersAbove(path)) {
        if (const auto pinned = files.pin(folder))
            ::mkdir(pinned->name.constData(), S_IRWXU);
    }
    if (const auto pinned = files.pin(path))
        std::ignore = ::symlink(QFile::encodeName(target).constData(), pinned->name.constData());
}

/// A distribution lies at dists/NAME/HASH/FOLDER, beside a file that marks it as complete.
void linkDistributions(const QString &source, const QString &target, int levels)
{
    for (const QString &name : namesInFolder(source)) {
        if (levels > 1 && QFileInfo(source + u'/' + name).isDir())
            linkDistributions(source + u'/' + name, target + u'/' + name, levels - 1);
        else if (!name.endsWith(u".lck") && !name.endsWith(u".part"))
            linkInCache(source + u'/' + name, target + u'/' + name);
    }
}

} // namespace

QStringList ToolCaches::installations() const
{
    QStringList paths;
    for (const QString &name :
         u"ms-playwright puppeteer Cypress electron node node-gyp pypoetry huggingface pre-commit"_s.split(
             u' ')) {
        if (QDir(usersCache).exists(name))
            paths.append(QDir(usersCache).filePath(name));
    }
    return paths;
}

Result<void> ToolCaches::create() const
{
    if (auto made = makePrivateFolder(own); !made)
        return made;
    for (const QString &path : installations()) {
        if (!path.endsWith(u"/pre-commit"))
            linkInCache(path, own + u'/' + path.section(u'/', -1));
    }
    if (const QString settings = home + u"/.cargo/config.toml"_s; QFileInfo::exists(settings))
        linkInCache(settings, own + u"/cargo/config.toml"_s);
    return {};
}

void ToolCaches::linkGradleDistributions() const
{
    const QString dists = u"/wrapper/dists"_s;
    linkDistributions(home + u"/.gradle"_s + dists, own + u"/gradle"_s + dists, 3);
    if (own != trusted)
        linkDistributions(trusted + u"/gradle"_s + dists, own + u"/gradle"_s + dists, 3);
}

QProcessEnvironment ToolCaches::environment(bool hasNetwork) const
{
    QProcessEnvironment environment;
    environment.insert(u"XDG_CACHE_HOME"_s, own);
    for (
        const QString &name :
        u"npm_config_cache YARN_GLOBAL_FOLDER BUN_INSTALL_CACHE_DIR PIP_CACHE_DIR UV_CACHE_DIR CCACHE_DIR GOCACHE GRADLE_USER_HOME"_s
            .split(u' '))
        environment.insert(name, own + u'/' + name.section(u'_', 0, 0).toLower());

    // These tools can work from the user's packages, read-only, until they first have to fetch a package.
    const auto fetches = [&](const QString &name) { return hasNetwork || QDir(trusted).exists(name); };
    if (fetches(u"cargo/registry"_s))
        environment.insert(u"CARGO_HOME"_s, trusted + u"/cargo"_s);
    if (fetches(u"gomod"_s))
        environment.insert(u"GOMODCACHE"_s, trusted + u"/gomod"_s);
    if (fetches(u"maven"_s))
        environment.insert(u"MAVEN_OPTS"_s,
                           qEnvironmentVariable("MAVEN_OPTS")
                               + u" -Dmaven.repo.local=%1/maven"_s.arg(trusted));
    if (const QString users = usersCache + u"/pre-commit"_s;
        fetches(u"pre-commit/db.db"_s) || QFileInfo::exists(users))
        environment.insert(u"PRE_COMMIT_HOME"_s,
                           fetches(u"pre-commit/db.db"_s) ? trusted + u"/pre-commit"_s : users);
    for (const QString &caches : QStringList{home + u"/.gradle/caches"_s, trusted + u"/gradle/caches"_s}) {
        if (QDir(caches).exists(u"modules-2"_s) && !caches.startsWith(own + u'/'))
            environment.insert(u"GRADLE_RO_DEP_CACHE"_s, caches);
    }

    environment.insert(u"pnpm_config_store_dir"_s, trusted + u"/pnpm"_s);
    environment.insert(u"GIT_OPTIONAL_LOCKS"_s, u"0"_s);
    environment.insert(u"npm_config_update_notifier"_s, u"false"_s);
    // Without a network, npm, pip and Cargo would keep retrying for a minute.
    for (const QString &name :
         hasNetwork ? QStringList() : u"npm_config_fetch_retries PIP_RETRIES CARGO_NET_RETRY"_s.split(u' '))
        environment.insert(name, u"0"_s);
    return environment;
}

} // namespace systole
