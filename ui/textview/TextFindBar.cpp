#include "ui/textview/TextFindBar.h"

#include "core/base/Async.h"
#include "ui/textview/TextView.h"

#include <QtConcurrentRun>

namespace systole {

TextFindBar::TextFindBar(TextView &view, QWidget *parent)
    : SearchBar(tr("Find in this tab"), parent)
    , m_view(view)
{
    connect(&view, &TextView::rowsChanged, this, &TextFindBar::search);
    connect(this, &SearchBar::closed, &view, qOverload<>(&QWidget::setFocus));
}

void TextFindBar::startSearch(const QString &phrase, const std::stop_token &outdated)
{
    whenFinished(QtConcurrent::run(&TextRows::find, m_view.rows(), phrase, outdated), this,
                 [this, outdated](const QList<TextExtent> &found) {
                     if (outdated.stop_requested()) {
                         finishSearch(std::nullopt);
                         return;
                     }
                     m_found = found;
                     const auto inView = std::ranges::lower_bound(found, TextPosition{m_view.topRow()}, {},
                                                                  &TextExtent::start);
                     finishSearch(Matches{found.size(), found.size() == TextRows::maxMatches,
                                          inView - found.begin(), found.indexOf(m_view.selection())});
                 });
}

void TextFindBar::showMatch(qsizetype index, const QString &)
{
    m_view.select(m_found.at(index));
}

void TextFindBar::mark(const QString &phrase)
{
    m_view.mark(phrase);
}

} // namespace systole
