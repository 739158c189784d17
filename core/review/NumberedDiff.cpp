#include "core/review/NumberedDiff.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/permissions/PermissionChain.h"

#include <QSet>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int contextLines = 3;
constexpr qsizetype maxLineLength = 500;

QString formatLines(const FileChange &change, Side side, int start, int end, QChar sign)
{
    QString text;
    for (int line = start; line < end; ++line)
        text += u"%1%2\t%3\n"_s.arg(
            QString(sign), side == Side::After ? QString::number(line + 1) : QString(),
            abridged(QString::fromUtf8(withoutLineEnd(change.linesOn(side)[line])), maxLineLength));
    return text;
}

QString remarkOn(const FileChange &change)
{
    return !change.after().exists()       ? u" (deleted)"_s
        : !change.before().exists()       ? u" (new)"_s
        : change.hunks() == QList{Hunk()} ? u" (binary, or only its mode has changed)"_s
                                          : QString();
}

} // namespace

QString numberedDiff(const QString &name, const FileChange &change, const QList<Hunk> &hunks)
{
    QString text = u"=== %1%2\n"_s.arg(name, remarkOn(change));
    int shown = 0;
    for (qsizetype index = 0; index < hunks.size(); ++index) {
        const auto &[before, after] = hunks[index];
        const int start = std::max(shown, after.start - contextLines);
        const int limit =
            index + 1 < hunks.size() ? hunks[index + 1].after.start : change.proposedLines().size();
        text += start > shown ? u"…\n"_s : QString();
        shown = std::min(limit, after.end() + contextLines);
        text += formatLines(change, Side::After, start, after.start, u' ')
            + formatLines(change, Side::Before, before.start, before.end(), u'-')
            + formatLines(change, Side::After, after.start, after.end(), u'+')
            + formatLines(change, Side::After, after.end(), shown, u' ');
    }
    return text;
}

QString numberedDiff(const ChangeSet &changes, const QList<Rename> &renames, const Policy &policy,
                     qsizetype maxLength)
{
    const auto nameOf = [&](int file) {
        return displayPath(changes[file].path(), policy.workFolders.first());
    };
    QHash<int, int> formerFiles;
    QSet<int> renamed;
    for (const Rename &rename : renames) {
        formerFiles.insert(rename.to, rename.from);
        renamed.insert(rename.from);
    }

    QString text;
    QStringList leftOut;
    for (int file = 0; file < changes.size(); ++file) {
        if (renamed.contains(file))
            continue;
        const int former = formerFiles.value(file, file);
        if (isHiddenFromSearch(policy, changes[file].path())
            || isHiddenFromSearch(policy, changes[former].path())) {
            text += u"=== %1 (private, so not shown)\n"_s.arg(nameOf(file));
            continue;
        }
        const FileChange change = former == file
            ? changes[file]
            : FileChange(changes[file].path(), changes[former].before(), changes[file].after());
        const QString name =
            former == file ? nameOf(file) : u"%1 (renamed from %2)"_s.arg(nameOf(file), nameOf(former));
        if (const QString diff =
                text.size() < maxLength ? numberedDiff(name, change, change.hunks()) : QString();
            !diff.isEmpty() && text.size() + diff.size() <= maxLength)
            text += diff;
        else
            leftOut.append(name);
    }
    if (!leftOut.isEmpty())
        text += u"These have changed too, but did not fit here: %1\n"_s.arg(
            abridged(leftOut.join(u", "), maxLength / 4));
    return text;
}

} // namespace systole
