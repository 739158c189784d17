#include "core/calls/SimilarPath.h"

#include "core/base/Paths.h"
#include "core/changes/Lookalike.h"
#include "core/platform/Files.h"

#include <QDir>
#include <QFileInfo>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxSimilarPaths = 3;

/// Returns true if the names differ in one short stretch at most, as after a typing error.
bool differByATypo(QStringView one, QStringView other)
{
    const qsizetype shorter = std::min(one.size(), other.size());
    const qsizetype head = std::ranges::mismatch(one, other).in1 - one.begin();
    const qsizetype tail =
        std::ranges::mismatch(one | std::views::reverse, other | std::views::reverse).in1 - one.rbegin();
    return std::max(one.size(), other.size()) - std::min(head + tail, shorter) <= (shorter > 7       ? 2
                                                                                       : shorter > 2 ? 1
                                                                                                     : 0);
}

QString comparableName(const QString &name)
{
    return plainLookalike(name).toLower().remove(u'-').remove(u'_');
}

/// Returns the `names` that are like `wanted`, the closest first.
QStringList namesLike(const QString &wanted, QStringList names)
{
    const QString plain = comparableName(wanted);
    const QString stem = QFileInfo(plain).completeBaseName();
    QStringList same;
    QStringList close;
    names.sort();
    for (const QString &name : std::as_const(names)) {
        const QString other = comparableName(name);
        if (other == plain)
            same.append(name);
        else if (differByATypo(other, plain)
                 || (!stem.isEmpty() && QFileInfo(other).completeBaseName() == stem))
            close.append(name);
    }
    return same + close;
}

} // namespace

QString similarPathHint(const QString &missing, const WorkspaceView &workspace,
                        const std::function<bool(const QString &)> &isHidden)
{
    const FileTree files = workspace.files();
    const QString firstMissing = files.missingFoldersAbove(missing).value(0, missing);
    const QFileInfo place(firstMissing);
    const bool isInProject = isWithin(place.path(), workspace.root());
    QStringList paths;
    for (const QString &name :
         namesLike(place.fileName(), namesInFolder(files.nameOf(place.path()) + u"/."_s))) {
        const QString path = QDir(place.path()).filePath(name) + missing.sliced(firstMissing.size());
        // Outside the project, the approval was for one name, and not for a list of the folder.
        const bool mayName = isInProject || plainLookalike(name) == plainLookalike(place.fileName());
        if (paths.size() < maxSimilarPaths && mayName
            && workspace.status(path).kind != FileStatus::Kind::Missing && !isHidden(path))
            paths.append(displayPath(path, workspace.root()));
    }
    if (paths.isEmpty())
        return {};
    const QString name = QFileInfo(paths.first()).fileName();
    const QString wanted = QFileInfo(missing).fileName();
    const bool looksTheSame = name != wanted && plainLookalike(name) == plainLookalike(wanted);
    return u"\nDid you mean %1?%2"_s.arg(
        paths.join(u" or "),
        looksTheSame ? u" Its spaces, quotes or accents are other characters than yours, so copy the name."_s
                     : QString());
}

} // namespace systole
