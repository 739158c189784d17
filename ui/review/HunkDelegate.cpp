#include "ui/review/HunkDelegate.h"

#include <QKeyEvent>
#include <QMouseEvent>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int boxSize = 14;
constexpr int hunkIndent = 20;

Qt::CheckState stateOf(const QModelIndex &index)
{
    return index.data(Qt::CheckStateRole).value<Qt::CheckState>();
}

} // namespace

HunkDelegate::HunkDelegate(const ReviewModel &model, QObject *parent)
    : RunDelegate(
          28, [&model](const QModelIndex &index) { return describe(model, index); }, parent)
    , m_model(model)
{
}

void HunkDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                         const QModelIndex &index) const
{
    RunDelegate::paint(painter, option, index);
    const QRect box = checkBox(option.rect, index);
    if (stateOf(index) == Qt::Unchecked) {
        paintBox(*painter, box, nullptr, &Theme::faint, 4);
    } else {
        paintBox(*painter, box, &Theme::accent, nullptr, 4);
        Icon{stateOf(index) == Qt::Checked ? u"check"_s : u"minus"_s, &Theme::onAccent, 12}.paint(*painter,
                                                                                                  box);
    }
}

bool HunkDelegate::editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                               const QModelIndex &index)
{
    const bool clicked = event->type() == QEvent::MouseButtonRelease
        && checkBox(option.rect, index)
               .adjusted(-4, -6, 4, 6)
               .contains(static_cast<QMouseEvent *>(event)->pos());
    const bool pressed =
        event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Space;
    return (clicked || pressed)
        && model->setData(index, stateOf(index) == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                          Qt::CheckStateRole);
}

RunDelegate::Content HunkDelegate::describe(const ReviewModel &model, const QModelIndex &index)
{
    const ReviewModel::Item item = model.itemAt(index);
    const FileChange &change = model.changes()[item.file];
    if (!item.hunk)
        return {.left = fileRuns(model.nameOf(item.file)),
                .right = countRuns(countLines(change.hunks())),
                .indent = boxSize + 8};

    Run title{change.base() ? index.data().toString() : tr("new file"), uiFont(12), &Theme::muted};
    title.font.setStrikeOut(stateOf(index) == Qt::Unchecked);
    return {.left = {title},
            .right = {{tr("line %1").arg(change.hunks()[*item.hunk].before.start + 1), uiFont(11),
                       &Theme::faint}},
            .indent = hunkIndent + boxSize + 8};
}

QRect HunkDelegate::checkBox(const QRect &rowRect, const QModelIndex &index) const
{
    return {rowRect.left() + padding + (m_model.itemAt(index).hunk ? hunkIndent : 0),
            rowRect.top() + (rowRect.height() - boxSize) / 2, boxSize, boxSize};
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
