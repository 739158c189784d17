#include "core/permissions/ToolCaches.h"

#include "core/base/Files.h"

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
        u"npm_config_cache YARN_GLOBAL_FOLDER BUN_INSTALL_CACHE_DIR PIP_CACHE_DIR UV_CACHE_DIR CCACHE_DIR GOCACHE"_s
            .split(u' '))
        environment.insert(name, cache + u'/' + name.section(u'_', 0, 0).toLower());

    environment.insert(u"GIT_OPTIONAL_LOCKS"_s, u"0"_s);
    environment.insert(u"npm_config_update_notifier"_s, u"false"_s);
    // Without a network these would go on trying for a minute.
    for (const QString &name :
         hasNetwork ? QStringList() : u"npm_config_fetch_retries PIP_RETRIES CARGO_NET_RETRY"_s.split(u' '))
        environment.insert(name, u"0"_s);
    return environment;
}

} // namespace systole
