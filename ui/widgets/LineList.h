#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace systole {

/// A few lines with controls in them. It is as high as they are, and scrolls if there are more.
class LineList : public QScrollArea
{
    Q_OBJECT

public:
    LineList(int lineHeight, int maxVisibleLines, QWidget *parent = nullptr);

    /// Takes them over, and deletes those before.
    void setLines(const QList<QWidget *> &lines);

private:
    int m_lineHeight;
    int m_maxVisibleLines;
    QVBoxLayout *m_lines;
};

} // namespace systole
