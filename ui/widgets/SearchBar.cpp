#include "ui/widgets/SearchBar.h"

#include "ui/theme/Style.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"

#include <QLineEdit>
#include <QLocale>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxPhraseLength = 200;

} // namespace

SearchBar::SearchBar(const QString &placeholder, QWidget *parent)
    : Surface(&Theme::panel, Qt::BottomEdge, parent)
    , m_phrase(new QLineEdit)
    , m_count(new SpanLabel)
{
    m_phrase->setObjectName(u"findPhrase"_s);
    m_phrase->setProperty(Style::compactProperty, true);
    m_phrase->setPlaceholderText(placeholder);
    m_phrase->setAccessibleName(placeholder);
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

    connect(m_phrase, &QLineEdit::textChanged, this, &SearchBar::restartSearch);
    connect(previous, &Button::clicked, this, [this] { step(-1); });
    connect(next, &Button::clicked, this, [this] { step(1); });
    connect(close, &Button::clicked, this, &SearchBar::dismiss);
}

void SearchBar::open(const QString &phrase)
{
    show();
    if (!phrase.isEmpty() && !phrase.contains(u'\n'))
        m_phrase->setText(phrase);
    m_phrase->selectAll();
    m_phrase->setFocus();
    restartSearch();
}

void SearchBar::step(int direction)
{
    if (isHidden())
        open();
    const qsizetype count = m_matches.count;
    if (count == 0)
        return;
    m_matches.shown = m_matches.shown < 0 ? count - 1 : (m_matches.shown + direction + count) % count;
    showMatch(m_matches.shown, m_phrase->text());
    showCount();
}

bool SearchBar::event(QEvent *event)
{
    return claimEscape(*event) || Surface::event(event);
}

void SearchBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isEnter(*event))
        step(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    else
        event->ignore();
}

void SearchBar::dismiss()
{
    emit closed();
    hide();
    m_matches = {};
    m_phraseSearch.request_stop();
    mark({});
}

void SearchBar::restartSearch()
{
    if (isHidden())
        return;
    m_matches = {};
    m_wantsMatch = true;
    std::exchange(m_phraseSearch, {}).request_stop();
    mark(m_phrase->text());
    search();
}

/// Only one search runs at a time, however fast the text grows. A change meanwhile causes one more search.
void SearchBar::search()
{
    m_isStale = m_isSearching;
    if (!isHidden() && !std::exchange(m_isSearching, true))
        startSearch(m_phrase->text(), m_phraseSearch.get_token());
}

void SearchBar::finishSearch(const std::optional<Matches> &matches)
{
    m_isSearching = false;
    const bool wasStale = m_isStale;
    if (matches) {
        m_matches = *matches;
        if (std::exchange(m_wantsMatch, false) && m_matches.count > 0) {
            m_matches.shown = std::min(m_matches.nearest, m_matches.count - 1);
            showMatch(m_matches.shown, m_phrase->text());
        }
        showCount();
    }
    if (wasStale)
        search();
}

void SearchBar::showCount()
{
    const QString total = QLocale().toString(m_matches.count) + (m_matches.isCapped ? u"+"_s : QString());
    m_count->setSpans({TextSpan::hint(
        m_phrase->text().isEmpty() ? QString()
            : m_matches.count == 0 ? tr("No matches")
                                   : tr("%1 of %2").arg(QLocale().toString(m_matches.shown + 1), total))});
}

} // namespace systole
