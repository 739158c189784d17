#include "core/permissions/EnvFiles.h"

#include "core/git/TrackedFiles.h"
#include "core/platform/Files.h"
#include "core/platform/PathSearch.h"

#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// This check of the name rules out most files, and is much faster than a regular expression.
bool mayBeEnvFile(QByteArrayView name)
{
    return name.contains(".env") || name.contains(".dev.vars");
}
PathSearch::Choice chooseEnvFiles(const QByteArray &, const char *entry)
{
    using enum PathSearch::Choice;
    const std::string_view name = entry;
    if (name == ".git" || name == "node_modules" || name == "site-packages")
        return Skip;
    return mayBeEnvFile(entry) ? TakeAndEnter : Pass;
}

} // namespace

bool isSecretEnvFile(const QString &path)
{
    static const QRegularExpression secretName(uR"(/(\.env(rc)?([._-][^/]*)?|[^/]+\.env|\.dev\.vars)\z)"_s);
    static const QRegularExpression templateName(
        uR"([/._-](example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.env)?\z)"_s);
    return mayBeEnvFile(QStringView(path).sliced(path.lastIndexOf(u'/') + 1).toLatin1())
        && path.contains(secretName) && !path.contains(templateName) && QFileInfo(path).isFile()
        && !isTracked(path);
}

QStringList secretEnvFilesIn(const QString &path)
{
    QStringList found = QFileInfo(path).isDir() ? PathSearch{path, u".env"_s, chooseEnvFiles}.run().matches
                                                : QStringList{path};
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
