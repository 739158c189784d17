#include "ui/composer/SideWorkLine.h"

using namespace Qt::StringLiterals;

namespace systole {

SideWorkLine::SideWorkLine(QWidget *parent)
    : RunLabel({}, {}, parent)
{
    setObjectName(u"sideWorkLine"_s);
    hide();
}

void SideWorkLine::apply(const Event &event)
{
    if (const auto *summary = event.as<Summarising>())
        m_summarising = summary->underWay;
    else if (const auto *aside = event.as<AsidePending>())
        m_question = aside->question;
    else
        return;
    setRuns({Run::of({u"spinner"_s, &Theme::accent}),
             Run::hint(m_summarising ? tr("Summarising the conversation to make room")
                                     : tr("Asking on the side: %1").arg(m_question))});
    setVisible(m_summarising || !m_question.isEmpty());
}

} // namespace systole
