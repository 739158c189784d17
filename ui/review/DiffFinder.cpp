#include "ui/review/DiffFinder.h"

#include "core/base/Async.h"
#include "ui/diff/DiffView.h"
#include "ui/theme/Style.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

DiffFinder::DiffFinder(DiffView &view, QWidget *parent)
    : QWidget(parent)
    , m_view(view)
    , m_phrase(new QLineEdit)
    , m_count(new SpanLabel)
{
    m_phrase->setObjectName(u"findInDiff"_s);
    m_phrase->setProperty(Style::compactProperty, true);
    m_phrase->setPlaceholderText(tr("Find (Ctrl+F)"));
    m_phrase->setAccessibleName(tr("Find in the changes"));
    m_phrase->setMaxLength(200);
    m_phrase->setMaximumWidth(280);
    m_count->setObjectName(u"diffMatches"_s);
    QHBoxLayout *layout = row(this, {}, 12);
    layout->addWidget(m_phrase, 3);
    layout->addWidget(m_count, 1);
    connect(m_phrase, &QLineEdit::textChanged, this, [this] { search(true); });
}

void DiffFinder::open()
{
    if (const QString selected = m_view.selectedText(); !selected.isEmpty() && !selected.contains(u'\n'))
        m_phrase->setText(selected);
    m_phrase->selectAll();
    m_phrase->setFocus();
}

void DiffFinder::step(int direction)
{
    if (m_matches.isEmpty())
        return;
    m_current = (m_current + direction + m_matches.size()) % m_matches.size();
    present(true);
}

void DiffFinder::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        m_view.setFocus();
    else if (isEnter(*event))
        step(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    else
        QWidget::keyPressEvent(event);
}

void DiffFinder::search(bool goesToMatch)
{
    if (m_phrase->text().isEmpty() && !goesToMatch)
        return;
    whenFinished(QtConcurrent::run(findInDiff, m_view.files(), m_phrase->text()), this,
                 [this, goesToMatch, number = ++m_searches](const QList<DiffMatch> &matches) {
                     if (number != m_searches)
                         return;
                     m_matches = matches;
                     const HunkIndex here{m_view.currentFile(), m_view.currentHunk()};
                     const auto next = std::ranges::lower_bound(matches, here, {}, &DiffMatch::hunk);
                     m_current = next == matches.end() ? 0 : next - matches.begin();
                     present(goesToMatch);
                 });
}

void DiffFinder::present(bool goesToMatch)
{
    const QString count = m_phrase->text().isEmpty() ? QString()
        : m_matches.isEmpty()                        ? tr("No match")
                              : tr("%L1 of %L2").arg(m_current + 1).arg(m_matches.size());
    m_count->setSpans({TextSpan::hint(m_matches.size() == maxDiffMatches ? count + u'+' : count)});
    m_view.showMatch(m_phrase->text(),
                     goesToMatch && !m_matches.isEmpty() ? std::optional(m_matches.at(m_current))
                                                         : std::nullopt);
}

} // namespace systole
