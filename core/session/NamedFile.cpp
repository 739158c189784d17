#include "core/session/NamedFile.h"

#include "core/base/Paths.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class NamedFile
{
    Q_DECLARE_TR_FUNCTIONS(NamedFile)
};

/// Returns `named`, followed by the suffix after each word, because leading words may not belong to the file
/// name.
QStringList readingsOf(const QString &named)
{
    static const QRegularExpression leadIn(uR"( |[^\x00-\x7f](?=[\x21-\x7e]))"_s);
    QStringList readings{named};
    for (const QRegularExpressionMatch &match : leadIn.globalMatch(named))
        readings.append(named.sliced(match.capturedEnd()));
    return readings;
}

} // namespace

Result<QString> findNamedFile(const QString &named, const QString &root, const QStringList &projectFiles)
{
    for (const QString &name : readingsOf(named)) {
        QStringList fitting{name};
        if (!QFileInfo(QDir(root), name).isFile()) {
            fitting = projectFiles;
            fitting.removeIf([suffix = u'/' + name](const QString &path) { return !path.endsWith(suffix); });
        }
        if (fitting.size() > 1)
            return fail(
                ErrorKind::Conflict,
                NamedFile::tr("Several files are called %1: %2").arg(name, fitting.mid(0, 5).join(u", ")));
        if (fitting.isEmpty())
            continue;
        QString path = QFileInfo(QDir(root), fitting.first()).canonicalFilePath();
        if (!isWithin(path, root))
            return fail(ErrorKind::InvalidInput,
                        NamedFile::tr("%1 lies outside the project, so it was not opened.").arg(name));
        return path;
    }
    return fail(ErrorKind::NotFound, NamedFile::tr("The project has no file %1.").arg(named));
}

} // namespace systole
