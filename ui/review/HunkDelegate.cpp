#include "ui/review/HunkDelegate.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int hunkIndent = 20;

} // namespace

HunkDelegate::HunkDelegate(const ReviewModel &model, QObject *parent)
    : CheckDelegate(28, [&model](const QModelIndex &index) { return describe(model, index); }, parent)
{
}

RunDelegate::Content HunkDelegate::describe(const ReviewModel &model, const QModelIndex &index)
{
    const ReviewModel::Item item = model.itemAt(index);
    const FileChange &change = model.changes()[item.file];
    if (!item.hunk)
        return {.left = fileRuns(model.nameOf(item.file)),
                .right = countRuns(countLines(change.hunks())),
                .indent = boxRoom};

    Run title{change.base() ? index.data().toString() : tr("new file"), uiFont(12), &Theme::muted};
    title.font.setStrikeOut(!model.selection()[item.file][*item.hunk]);
    return {.left = {title},
            .right = {{tr("line %1").arg(change.hunks()[*item.hunk].before.start + 1), uiFont(11),
                       &Theme::faint}},
            .indent = hunkIndent + boxRoom};
}

Runs pathRuns(const QString &path)
{
    const qsizetype name = path.lastIndexOf(u'/') + 1;
    return {{.text = path.first(name), .font = codeFont(), .token = &Theme::faint, .elision = Qt::ElideLeft},
            {path.sliced(name), codeFont(), &Theme::text, 0}};
}

Runs fileRuns(const QString &path)
{
    const qsizetype name = path.lastIndexOf(u'/') + 1;
    return {{path.sliced(name), uiFont(13, QFont::Medium)}, Run::hint(path.first(name))};
}

} // namespace systole
