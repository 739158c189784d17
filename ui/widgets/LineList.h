#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace systole {

/// A short list of row widgets. It is as tall as its rows, and scrolls if there are more than
/// `maxVisibleLines`.
class LineList : public QScrollArea
{
    Q_OBJECT

public:
    LineList(int lineHeight, int maxVisibleLines, QWidget *parent = nullptr);

    /// Takes ownership of `lines` and deletes the previous rows.
    void setLines(const QList<QWidget *> &lines);

private:
    int m_lineHeight;
    int m_maxVisibleLines;
    QVBoxLayout *m_lines;
};

} // namespace systole
