#pragma once

#include "ui/diff/DiffSearch.h"

#include <QWidget>

class QLineEdit;

namespace systole {

class DiffView;
class SpanLabel;

/// The find box of a review. Enter and Shift+Enter go from match to match, and Esc goes back to the diff.
class DiffFinder : public QWidget
{
    Q_OBJECT

public:
    explicit DiffFinder(DiffView &view, QWidget *parent = nullptr);

    /// Takes the focus, and looks for the selected text if there is any.
    void open();
    /// Searches again after the diff or its filter has changed, without scrolling.
    void refresh() { search(false); }
    void step(int direction);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void search(bool goesToMatch);
    void present(bool goesToMatch);

    DiffView &m_view;
    QLineEdit *m_phrase;
    SpanLabel *m_count;
    QList<DiffMatch> m_matches;
    qsizetype m_current = 0;
    int m_searches = 0;
};

} // namespace systole
