#include "ui/review/ReviewFiles.h"

#include "core/base/Async.h"
#include "ui/review/HunkDelegate.h"
#include "ui/review/RepeatedChangeCard.h"
#include "ui/theme/Style.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeView>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// With more hunks than this, the list starts out with only folders and files.
constexpr int maxListedHunks = 20;
constexpr qsizetype maxShownCards = 3;

} // namespace

ReviewFiles::ReviewFiles(ReviewModel &review, const QString &promise, QWidget *parent)
    : Surface(&Theme::panel, Qt::RightEdge, parent)
    , m_tree(review)
    , m_filter(new QLineEdit)
    , m_list(new QTreeView)
{
    m_filter->setObjectName(u"pathFilter"_s);
    m_filter->setProperty(Style::compactProperty, true);
    m_filter->setPlaceholderText(tr("Filter by path"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_list->setObjectName(u"hunks"_s);
    m_list->setAccessibleName(tr("Files and hunks"));
    m_list->setModel(&m_tree);
    m_list->setItemDelegate(new HunkDelegate(m_tree, m_list));
    m_list->setUniformRowHeights(true);
    setUpForSpanDelegate(*m_list);
    const bool listsHunks = countHunks(review.changes()) <= maxListedHunks;
    for (int row = 0; row < m_tree.rowCount(); ++row) {
        if (const QModelIndex top = m_tree.index(row, 0); listsHunks || m_tree.isFolder(top))
            m_list->expandRecursively(top, listsHunks ? -1 : 0);
    }

    setFixedWidth(300);
    QVBoxLayout *layout = column(this, {0, 0, 1, 0});
    QHBoxLayout *bar = addBar(layout, 40, Qt::BottomEdge, &Theme::panel);
    bar->setSpacing(12);
    bar->addWidget(m_filter, 1);
    bar->addWidget(new SpanLabel({TextSpan::hint(tr("Hunks seen"))}));
    QVBoxLayout *cards = column(nullptr);
    layout->addLayout(cards);
    whenFinished(QtConcurrent::run(findRepeatedChanges, review.proposals()), this,
                 [this, &review, cards](const QList<RepeatedChange> &changes) {
                     for (const RepeatedChange &change : changes) {
                         auto *card = new RepeatedChangeCard(review, change);
                         connect(card, &RepeatedChangeCard::picked, this, [this](const HunkIndex &hunk) {
                             setCurrent(hunk);
                             emit picked(hunk);
                         });
                         cards->addWidget(card);
                         card->setVisible(m_cards.size() < maxShownCards);
                         m_cards.append(card);
                     }
                 });
    layout->addSpacing(8);
    layout->addWidget(m_list, 1);
    auto *label = new TextLabel(promise, uiFont(12), &Theme::faint);
    label->setObjectName(u"promise"_s);
    label->setContentsMargins(16, 8, 16, 12);
    layout->addWidget(label);

    const auto pick = [this](const QModelIndex &index) {
        if (m_isFollowing || !index.isValid())
            return;
        m_target = index;
        const ReviewModel::Item first = m_tree.itemsAt(index).value(0, m_tree.itemAt(index));
        emit picked({first.file, first.hunk.value_or(0)});
    };
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, pick);
    // The row of a collapsed file is current already while one of its hunks is.
    connect(m_list, &QTreeView::pressed, this, pick);
    connect(m_filter, &QLineEdit::textChanged, this, &ReviewFiles::filterChanged);
}

QString ReviewFiles::pathFilter() const
{
    return m_filter->text();
}

void ReviewFiles::focusFilter()
{
    show();
    m_filter->selectAll();
    m_filter->setFocus();
}

void ReviewFiles::setHiddenHunks(const QList<QSet<int>> &hidden)
{
    const QScopedValueRollback following(m_isFollowing, true);
    m_tree.setHiddenHunks(hidden);
    const std::function<void(const QModelIndex &)> update = [&](const QModelIndex &parent) {
        for (int row = 0; row < m_tree.rowCount(parent); ++row) {
            const QModelIndex index = m_tree.index(row, 0, parent);
            const bool isHidden = m_tree.itemsAt(index).isEmpty();
            if (m_list->isRowHidden(row, parent) != isHidden)
                m_list->setRowHidden(row, parent, isHidden);
            if (!isHidden)
                update(index);
        }
    };
    update({});
}

void ReviewFiles::setCurrent(const HunkIndex &hunk)
{
    const QScopedValueRollback following(m_isFollowing, true);
    m_target = m_tree.indexOf({hunk.file, hunk.hunk});
    m_list->setCurrentIndex(m_list->isExpanded(m_target.parent()) ? m_target : m_target.parent());
    showCardOf(hunk);
}

/// The last of the shown cards gives way, so that the list keeps its place.
void ReviewFiles::showCardOf(const HunkIndex &hunk)
{
    const QList<RepeatedChangeCard *> rare = m_cards.mid(maxShownCards - 1);
    const auto wanted = std::ranges::find_if(
        rare, [&hunk](const RepeatedChangeCard *card) { return card->members().contains(hunk); });
    for (RepeatedChangeCard *card : wanted == rare.end() ? QList<RepeatedChangeCard *>() : rare)
        card->setVisible(card == *wanted);
}

void ReviewFiles::chooseForRepeatedChange(const HunkIndex &hunk, HunkChoice choice)
{
    for (RepeatedChangeCard *card : std::as_const(m_cards)) {
        if (!targets().isEmpty() && card->members().contains(hunk))
            card->choose(choice);
    }
}

void ReviewFiles::keyPressEvent(QKeyEvent *event)
{
    if (m_filter->hasFocus() && (event->key() == Qt::Key_Escape || isEnter(*event)))
        emit filterLeft();
    else
        Surface::keyPressEvent(event);
}

} // namespace systole
