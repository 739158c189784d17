#include "core/session/Viewing.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/process/OutputCapture.h"
#include "core/workspace/LegacyEncoding.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 outputPartBytes = 1 << 20;

class Viewing
{
    Q_DECLARE_TR_FUNCTIONS(Viewing)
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

Result<QString> findNamedFile(const QString &named, const WorkspaceView &workspace,
                              const QStringList &projectFiles)
{
    for (const QString &name : readingsOf(named)) {
        QStringList fitting{name};
        if (workspace.status(workspace.absolute(name)).kind != FileStatus::Kind::File) {
            fitting = projectFiles;
            fitting.removeIf([suffix = u'/' + name](const QString &path) { return !path.endsWith(suffix); });
        }
        if (fitting.size() > 1)
            return fail(
                ErrorKind::Conflict,
                Viewing::tr("Several files are called %1: %2").arg(name, fitting.mid(0, 5).join(u", ")));
        if (!fitting.isEmpty())
            return workspace.resolve(workspace.absolute(fitting.first()));
    }
    return fail(ErrorKind::NotFound, Viewing::tr("The project has no file %1.").arg(named));
}

} // namespace

Result<FileContent> readNamedFile(const QString &named, const WorkspaceView &workspace,
                                  const QStringList &projectFiles)
{
    const auto path = findNamedFile(named, workspace, projectFiles);
    const auto bytes = path ? workspace.read(*path) : fail(path);
    if (!bytes)
        return fail(bytes);
    const QString name = displayPath(*path, workspace.root());
    const auto file = TextFile::decode(*bytes);
    if (!file)
        return fail(ErrorKind::NotText, Viewing::tr("%1 is not a text file.").arg(name));
    return FileContent{*path, name, readableContent(*path, *file, workspace),
                       isWithin(*path, workspace.root()) ? workspace.place() : Place::Project};
}

Result<OutputPart> readOutput(const QString &folder, const QString &outputId, qint64 offset)
{
    static const QRegularExpression wellFormed = wholeMatch(u"job-[0-9a-f]+"_s);
    QFile file(u"%1/%2.log"_s.arg(folder, outputId));
    if (!wellFormed.match(outputId).hasMatch() || !file.open(QIODevice::ReadOnly) || !file.seek(offset))
        return fail(ErrorKind::NotFound, Viewing::tr("The whole output is no longer stored."));
    const QByteArray bytes = file.read(outputPartBytes);
    const bool hasMore = bytes.size() == outputPartBytes;
    qsizetype end = bytes.lastIndexOf('\n') + 1;
    if (hasMore && end == 0)
        end = startOfCharacter(bytes, bytes.size() - 1);
    return OutputPart{plainTerminalText(bytes.first(end)).toUtf8(),
                      hasMore ? QByteArray() : plainTerminalText(bytes.sliced(end)).toUtf8(), offset + end,
                      hasMore};
}

} // namespace systole
