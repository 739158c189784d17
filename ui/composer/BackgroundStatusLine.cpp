#include "ui/composer/BackgroundStatusLine.h"

using namespace Qt::StringLiterals;

namespace systole {

BackgroundStatusLine::BackgroundStatusLine(QWidget *parent)
    : SpanLabel({}, {}, parent)
{
    setObjectName(u"sideWorkLine"_s);
    hide();
}

void BackgroundStatusLine::apply(const Event &event)
{
    if (const auto *summary = event.as<Summarising>())
        m_summarising = summary->underWay;
    else if (const auto *aside = event.as<SideQuestionPending>())
        m_question = aside->question;
    else
        return;
    setSpans({TextSpan::of({u"spinner"_s, &Theme::accent}),
              TextSpan::hint(m_summarising ? tr("Summarising the conversation to make room")
                                           : tr("Asking on the side: %1").arg(m_question))});
    setVisible(m_summarising || !m_question.isEmpty());
}

} // namespace systole
