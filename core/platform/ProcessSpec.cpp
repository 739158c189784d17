#include "core/platform/ProcessSpec.h"

#include "core/base/Paths.h"
#include "core/platform/RealPath.h"

#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace systole {

QProcessEnvironment withoutApiKeys(QProcessEnvironment environment)
{
    for (const QString &name : {u"ANTHROPIC_API_KEY"_s, u"ANTHROPIC_AUTH_TOKEN"_s, u"OPENAI_API_KEY"_s})
        environment.remove(name);
    return environment;
}

void addVariables(QProcessEnvironment &environment, const QMap<QString, QString> &variables)
{
    for (const auto &[name, value] : variables.asKeyValueRange())
        environment.insert(name, value);
}

QProcessEnvironment childEnvironment()
{
    QProcessEnvironment environment = withoutApiKeys(QProcessEnvironment::systemEnvironment());
    environment.remove(u"CDPATH"_s);
    if (const QString glib = u"QT_NO_THREADED_GLIB"_s; environment.value(glib) == u"systole")
        environment.remove(glib); // A headless Systole sets this variable for its own process only.
    environment.insert(u"TERM"_s, u"dumb"_s);
    environment.insert(u"PAGER"_s, u"cat"_s);
    environment.insert(u"GIT_PAGER"_s, u"cat"_s);
    environment.insert(u"GIT_EDITOR"_s, u"true"_s);
    environment.insert(u"GIT_TERMINAL_PROMPT"_s, u"0"_s);
    return environment;
}

QString findHelper(const QString &name, const QString &projectRoot)
{
    QStringList folders = qEnvironmentVariable("PATH").split(u':');
    folders.removeIf([&projectRoot](const QString &folder) {
        return !folder.startsWith(u'/') || (projectRoot != u'/' && isWithin(realPath(folder), projectRoot));
    });
    const QString found = folders.isEmpty() ? QString() : QStandardPaths::findExecutable(name, folders);
    return found.isEmpty() ? u"/usr/bin/"_s + name : found;
}

} // namespace systole
