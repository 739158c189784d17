#pragma once

#include "ui/chat/ChatSearch.h"
#include "ui/widgets/SearchBar.h"

namespace systole {

class ChatView;

/// Finds a phrase in the chat.
class FindBar : public SearchBar
{
    Q_OBJECT

public:
    explicit FindBar(ChatView &view, QWidget *parent = nullptr);

protected:
    void startSearch(const QString &phrase, const std::stop_token &outdated) override;
    void showMatch(qsizetype index, const QString &phrase) override;
    void mark(const QString &phrase) override;

private:
    ChatView &m_view;
    QList<ChatMatch> m_found;
    std::optional<ChatMatch> m_current;
};

} // namespace systole
