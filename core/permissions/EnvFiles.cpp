#include "core/permissions/EnvFiles.h"

#include "core/git/TrackedFiles.h"
#include "core/permissions/Policy.h"
#include "core/platform/Files.h"
#include "core/platform/PathSearch.h"

#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
QStringList sensitivePathsIn(const QString &folder)
{
    const auto choose = [names = Policy::agentConfigurationNames()](const QByteArray &, const char *entry) {
        using enum PathSearch::Choice;
        const std::string_view name = entry;
        if (name == "node_modules" || name == "site-packages")
            return Skip;
        const bool isSensitive = name.contains(".env") || name.contains(".dev.vars")
            || (name.starts_with('.') && names.contains(QFile::decodeName(entry)));
        return !isSensitive ? Pass : name == ".git" ? Take : TakeAndEnter;
    };
    return PathSearch{folder, u"sensitive"_s, choose}.run().matches;
}

bool isSecretEnvFile(const QString &path)
{
    static const QRegularExpression secretName(uR"(/(\.env(rc)?([._-][^/]*)?|[^/]+\.env|\.dev\.vars)\z)"_s);
    static const QRegularExpression templateName(
        uR"([/._-](example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.env)?\z)"_s);
    return path.contains(secretName) && !path.contains(templateName) && QFileInfo(path).isFile()
        && !isTracked(path);
}

QStringList secretEnvFilesIn(const QString &path)
{
    QStringList found = QFileInfo(path).isDir() ? sensitivePathsIn(path) : QStringList{path};
    found.removeIf(std::not_fn(isSecretEnvFile));
    return found;
}

QByteArray maskEnvFile(const QByteArray &content)
{
    // A quoted value may span several lines, and those lines must not be mistaken for names.
    static const QRegularExpression assignment(
        uR"(^([ \t]*(?:export[ \t]+)?[A-Za-z_][\w.]*)[ \t]*=(?!=)[ \t]*(?:"(?:\\[\s\S]|[^"\\])*+"|'[^']*+'|.*))"_s,
        QRegularExpression::MultilineOption);
    QString masked;
    for (const QRegularExpressionMatch &match : assignment.globalMatch(decodeText(content)))
        masked += match.captured(1) + u'=' + maskedValue + u'\n';
    return masked.toUtf8();
}

} // namespace systole
