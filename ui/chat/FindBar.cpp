#include "ui/chat/FindBar.h"

#include "core/base/Async.h"
#include "ui/chat/ChatView.h"
#include "ui/theme/Style.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QLocale>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxPhraseLength = 200;

} // namespace

FindBar::FindBar(ChatView &view, QWidget *parent)
    : Surface(&Theme::panel, Qt::BottomEdge, parent)
    , m_view(view)
    , m_phrase(new QLineEdit)
    , m_count(new SpanLabel)
{
    m_phrase->setObjectName(u"findPhrase"_s);
    m_phrase->setProperty(Style::compactProperty, true);
    m_phrase->setPlaceholderText(tr("Find in this session"));
    m_phrase->setAccessibleName(m_phrase->placeholderText());
    m_phrase->setMaxLength(maxPhraseLength);
    m_count->setObjectName(u"findCount"_s);
    Button *previous = Button::withIcon(u"chevron-up"_s, tr("Previous match"), u"findPrevious"_s);
    Button *next = Button::withIcon(u"chevron-down"_s, tr("Next match"), u"findNext"_s);
    Button *close = Button::withIcon(u"cross"_s, tr("Close Find"), u"closeFind"_s);

    QHBoxLayout *layout = row(this, {24, 6, 18, 7}, 2);
    layout->addWidget(m_phrase, 1);
    layout->addSpacing(10);
    layout->addWidget(m_count);
    layout->addSpacing(6);
    for (Button *button : {previous, next, close})
        layout->addWidget(button);
    hide();

    connect(m_phrase, &QLineEdit::textChanged, this, &FindBar::restartSearch);
    connect(&view.model(), &ChatModel::rowsChanged, this, &FindBar::search);
    connect(&view.model(), &ChatModel::replaced, this, &FindBar::restartSearch);
    connect(previous, &Button::clicked, this, [this] { step(-1); });
    connect(next, &Button::clicked, this, [this] { step(1); });
    connect(close, &Button::clicked, this, &FindBar::dismiss);
}

void FindBar::open(const QString &phrase)
{
    const QString wanted = phrase.isEmpty() && m_view.hasFocus() ? m_view.selectedText() : phrase;
    show();
    if (!wanted.isEmpty() && !wanted.contains(u'\n'))
        m_phrase->setText(wanted);
    m_phrase->selectAll();
    m_phrase->setFocus();
    restartSearch();
}

void FindBar::step(int direction)
{
    if (isHidden())
        open();
    if (m_matches.isEmpty())
        return;
    const qsizetype count = m_matches.size();
    const qsizetype current = m_current ? m_matches.indexOf(*m_current) : -1;
    m_current = m_matches.at(current < 0 ? count - 1 : (current + direction + count) % count);
    m_view.showMatch(*m_current, m_phrase->text());
    showCount();
}

bool FindBar::event(QEvent *event)
{
    return claimEscape(*event) || Surface::event(event);
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isEnter(*event))
        step(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    else
        event->ignore();
}

void FindBar::dismiss()
{
    emit closed();
    hide();
    m_matches.clear();
    m_view.mark({});
}

void FindBar::restartSearch()
{
    if (isHidden())
        return;
    m_matches.clear();
    m_wantsMatch = true;
    std::exchange(m_phraseSearch, {}).request_stop();
    m_view.mark(m_phrase->text());
    search();
}

/// Only one search runs at a time, however fast the chat grows. A change meanwhile causes one more search.
void FindBar::search()
{
    m_isStale = m_isSearching;
    if (isHidden() || std::exchange(m_isSearching, true))
        return;
    whenFinished(QtConcurrent::run(findInChat, m_view.model().rows(), m_phrase->text()), this,
                 [this, outdated = m_phraseSearch.get_token()](const QList<ChatMatch> &matches) {
                     m_isSearching = false;
                     const bool wasStale = m_isStale;
                     if (!outdated.stop_requested() && !isHidden())
                         take(matches);
                     if (wasStale)
                         search();
                 });
}

void FindBar::take(const QList<ChatMatch> &matches)
{
    m_matches = matches;
    if (std::exchange(m_wantsMatch, false) && !matches.isEmpty()) {
        const auto inView = std::ranges::lower_bound(matches, m_view.rowAt({}), {}, &ChatMatch::row);
        m_current = inView == matches.end() ? matches.last() : *inView;
        m_view.showMatch(*m_current, m_phrase->text());
    }
    showCount();
}

void FindBar::showCount()
{
    const qsizetype current = m_current ? m_matches.indexOf(*m_current) : -1;
    const QString total =
        QLocale().toString(m_matches.size()) + (m_matches.size() == maxChatMatches ? u"+"_s : QString());
    m_count->setSpans({TextSpan::hint(m_phrase->text().isEmpty() ? QString()
                                          : m_matches.isEmpty()
                                          ? tr("No matches")
                                          : tr("%1 of %2").arg(QLocale().toString(current + 1), total))});
}

} // namespace systole
