#include "ui/widgets/LineList.h"

#include "ui/widgets/Layouts.h"

namespace systole {

LineList::LineList(int lineHeight, int maxVisibleLines, QWidget *parent)
    : QScrollArea(parent)
    , m_lineHeight(lineHeight)
    , m_maxVisibleLines(maxVisibleLines)
    , m_lines(column(new QWidget))
{
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(m_lines->parentWidget());
}

void LineList::setLines(const QList<QWidget *> &lines)
{
    clear(*m_lines);
    for (QWidget *line : lines) {
        line->setFixedHeight(m_lineHeight);
        m_lines->addWidget(line);
    }
    fixTabOrder(*this);
    setFixedHeight(m_lineHeight * std::min<int>(lines.size(), m_maxVisibleLines));
}

} // namespace systole
