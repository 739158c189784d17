#include "core/process/ToolCaches.h"

#include "core/platform/Files.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {

Result<void> makeToolCache(const QString &folder, const QString &usersCache)
{
    if (auto made = makePrivateFolder(folder); !made)
        return made;
    for (const QString &name :
         u"ms-playwright puppeteer Cypress electron node node-gyp pypoetry huggingface"_s.split(u' ')) {
        if (QDir(usersCache).exists(name))
            QFile::link(QDir(usersCache).filePath(name), QDir(folder).filePath(name));
    }
    if (const QString settings = QDir::homePath() + u"/.cargo/config.toml"_s;
        QFileInfo::exists(settings) && makePrivateFolder(folder + u"/cargo"_s))
        QFile::link(settings, folder + u"/cargo/config.toml"_s);
    return {};
}

QProcessEnvironment toolEnvironment(const QString &cache, bool hasNetwork)
{
    QProcessEnvironment environment;
    for (const QString &name : u"TMPDIR TMP TEMP XDG_RUNTIME_DIR"_s.split(u' '))
        environment.insert(name, u"/tmp"_s);
    environment.insert(u"XDG_CACHE_HOME"_s, cache);
    for (
        const QString &name :
        u"npm_config_cache YARN_GLOBAL_FOLDER BUN_INSTALL_CACHE_DIR PIP_CACHE_DIR UV_CACHE_DIR CCACHE_DIR GOCACHE GRADLE_USER_HOME"_s
            .split(u' '))
        environment.insert(name, cache + u'/' + name.section(u'_', 0, 0).toLower());

    // Cargo, Go and Maven can build from the user's packages, read-only, until they first have to fetch a
    // package.
    const auto fetches = [&](const QString &name) { return hasNetwork || QDir(cache).exists(name); };
    if (fetches(u"cargo/registry"_s))
        environment.insert(u"CARGO_HOME"_s, cache + u"/cargo"_s);
    if (fetches(u"gomod"_s))
        environment.insert(u"GOMODCACHE"_s, cache + u"/gomod"_s);
    if (fetches(u"maven"_s))
        environment.insert(u"MAVEN_OPTS"_s,
                           qEnvironmentVariable("MAVEN_OPTS") + u" -Dmaven.repo.local=%1/maven"_s.arg(cache));

    environment.insert(u"GIT_OPTIONAL_LOCKS"_s, u"0"_s);
    environment.insert(u"npm_config_update_notifier"_s, u"false"_s);
    // Without a network, npm, pip and Cargo would keep retrying for a minute.
    for (const QString &name :
         hasNetwork ? QStringList() : u"npm_config_fetch_retries PIP_RETRIES CARGO_NET_RETRY"_s.split(u' '))
        environment.insert(name, u"0"_s);
    return environment;
}

} // namespace systole
