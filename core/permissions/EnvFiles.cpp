#include "core/permissions/EnvFiles.h"

#include "core/git/TrackedFiles.h"
#include "core/platform/Files.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

void collectEnvFiles(int parent, const char *name, const QByteArray &path, QStringList &found)
{
    const OpenFolder folder = openFolder(parent, name);
    while (const dirent *entry = folder ? ::readdir(folder.get()) : nullptr) {
        const std::string_view inner = static_cast<const char *>(entry->d_name);
        if (inner == "." || inner == ".." || inner == ".git" || inner == "node_modules"
            || inner == "site-packages")
            continue;
        if (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN)
            collectEnvFiles(::dirfd(folder.get()), inner.begin(), path + '/' + inner.begin(), found);
        // This check of the name rules out most files, and is much faster than isSecretEnvFile().
        if (entry->d_type != DT_DIR && (inner.contains(".env") || inner.contains(".dev.vars"))) {
            if (const QString file = QFile::decodeName(path + '/' + inner.begin()); isSecretEnvFile(file))
                found.append(file);
        }
    }
}

} // namespace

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
    QStringList found = isSecretEnvFile(path) ? QStringList{path} : QStringList();
    const QByteArray name = QFile::encodeName(path);
    collectEnvFiles(AT_FDCWD, name.constData(), name, found);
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
