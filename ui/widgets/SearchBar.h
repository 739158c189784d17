#pragma once

#include "ui/widgets/Widgets.h"

#include <stop_token>

class QLineEdit;

namespace systole {

/// The base class for a bar that finds a phrase and steps through the matches. It is hidden until open() is
/// called.
class SearchBar : public Surface
{
    Q_OBJECT

public:
    /// Shows the bar and searches for `phrase`. If that is empty or has several lines, keeps the previous
    /// phrase.
    void open(const QString &phrase = {});
    /// Goes to the next match if `direction` is 1, or to the previous match if it is -1.
    void step(int direction);

signals:
    void closed();

protected:
    explicit SearchBar(const QString &placeholder, QWidget *parent);

    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

    /// Searches again, and goes to a match. Call this when the text has been replaced.
    void restartSearch();
    /// Searches again without scrolling. Call this when the text has grown.
    void search();

    /// Sums up the matches of one search, which the subclass keeps.
    struct Matches {
        qsizetype count = 0;
        bool isCapped = false;
        qsizetype nearest = 0; ///< The match to show first.
        qsizetype shown = -1; ///< The match that was last shown, if it is still there.
    };

    /// Starts a search on another thread. It calls finishSearch() in the end, even after `outdated` is
    /// stopped.
    virtual void startSearch(const QString &phrase, const std::stop_token &outdated) = 0;
    /// `matches` is empty for a search that is outdated.
    void finishSearch(const std::optional<Matches> &matches);
    virtual void showMatch(qsizetype index, const QString &phrase) = 0;
    /// Highlights each visible occurrence of `phrase`.
    virtual void mark(const QString &phrase) = 0;

private:
    void dismiss();
    void showCount();

    QLineEdit *m_phrase;
    SpanLabel *m_count;
    Matches m_matches;
    /// True if the next search result should scroll to a match. Matches that arrive later must not move the
    /// view.
    bool m_wantsMatch = false;
    std::stop_source m_phraseSearch; ///< Stopped when the phrase changes or the text is replaced.
    bool m_isSearching = false;
    bool m_isStale = false;
};

} // namespace systole
