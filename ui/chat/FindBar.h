#pragma once

#include "ui/chat/ChatSearch.h"
#include "ui/widgets/Widgets.h"

#include <stop_token>

class QLineEdit;

namespace systole {

class ChatView;

/// A bar that finds a phrase in the chat and steps through the matches. It is hidden until open() is called.
class FindBar : public Surface
{
    Q_OBJECT

public:
    explicit FindBar(ChatView &view, QWidget *parent = nullptr);

    /// Shows the bar and searches for `phrase`. If `phrase` is empty, uses the chat's selection or keeps the
    /// previous phrase.
    void open(const QString &phrase = {});
    /// Goes to the next match if `direction` is 1, or to the previous match if it is -1.
    void step(int direction);

signals:
    void closed();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void dismiss();
    void restartSearch();
    void search();
    void take(const QList<ChatMatch> &matches);
    void showCount();

    ChatView &m_view;
    QLineEdit *m_phrase;
    SpanLabel *m_count;
    QList<ChatMatch> m_matches;
    std::optional<ChatMatch> m_current;
    /// True if the next search result should scroll to a match. Matches that stream in later must not move
    /// the view.
    bool m_wantsMatch = false;
    std::stop_source m_phraseSearch; ///< Stopped when the phrase changes or the history is replaced.
    bool m_isSearching = false;
    bool m_isStale = false;
};

} // namespace systole
