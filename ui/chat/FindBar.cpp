#include "ui/chat/FindBar.h"

#include "core/base/Async.h"
#include "ui/chat/ChatView.h"

#include <QtConcurrentRun>

namespace systole {

FindBar::FindBar(ChatView &view, QWidget *parent)
    : SearchBar(tr("Find in this session"), parent)
    , m_view(view)
{
    connect(&view.model(), &ChatModel::rowsChanged, this, &FindBar::search);
    connect(&view.model(), &ChatModel::replaced, this, &FindBar::restartSearch);
}

void FindBar::startSearch(const QString &phrase, const std::stop_token &outdated)
{
    whenFinished(
        QtConcurrent::run(findInChat, m_view.model().rows(), phrase), this,
        [this, outdated](const QList<ChatMatch> &found) {
            if (outdated.stop_requested()) {
                finishSearch(std::nullopt);
                return;
            }
            m_found = found;
            const auto inView = std::ranges::lower_bound(found, m_view.rowAt({}), {}, &ChatMatch::row);
            finishSearch(Matches{found.size(), found.size() == maxChatMatches, inView - found.begin(),
                                 m_current ? found.indexOf(*m_current) : -1});
        });
}

void FindBar::showMatch(qsizetype index, const QString &phrase)
{
    m_current = m_found.at(index);
    m_view.showMatch(*m_current, phrase);
}

void FindBar::mark(const QString &phrase)
{
    m_view.mark(phrase);
}

} // namespace systole
