#pragma once

#include "ui/chat/ChatSearch.h"
#include "ui/widgets/Widgets.h"

#include <stop_token>

class QLineEdit;

namespace systole {

class ChatView;

/// Finds a phrase in a chat, and goes from match to match. Hidden until it is opened.
class FindBar : public Surface
{
    Q_OBJECT

public:
    explicit FindBar(ChatView &view, QWidget *parent = nullptr);

    /// Without a phrase it takes the chat's selection, or keeps the last.
    void open(const QString &phrase = {});
    /// 1 for the next match, -1 for the one before.
    void step(int direction);

signals:
    void closed();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void dismiss();
    void searchAnew();
    void search();
    void take(const QList<ChatMatch> &matches);
    void showCount();

    ChatView &m_view;
    QLineEdit *m_phrase;
    SpanLabel *m_count;
    QList<ChatMatch> m_matches;
    std::optional<ChatMatch> m_current;
    bool m_wantsMatch = false; ///< One that streams in later must not move the view.
    std::stop_source m_phraseSearch; ///< Stopped once the phrase or the history is another.
    bool m_isSearching = false;
    bool m_isStale = false;
};

} // namespace systole
