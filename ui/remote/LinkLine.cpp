#include "ui/remote/LinkLine.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

using namespace Qt::StringLiterals;

namespace systole {

LinkLine::LinkLine(QWidget *parent)
    : QWidget(parent)
    , m_text(new TextLabel({}, uiFont(12), &Theme::amber))
    , m_problem(new TextLabel({}, uiFont(12), &Theme::faint))
    , m_remedy(new Button({}))
{
    setObjectName(u"linkLine"_s);
    m_text->setObjectName(u"linkState"_s);
    m_remedy->setObjectName(u"reconnect"_s);
    m_problem->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QVBoxLayout *texts = column(nullptr, {}, 2);
    texts->addWidget(m_text);
    texts->addWidget(m_problem);
    QHBoxLayout *layout = row(this, {}, 8);
    layout->addWidget(new SpanLabel({TextSpan::of({u"server"_s, &Theme::amber})}));
    layout->addLayout(texts, 1);
    layout->addWidget(m_remedy);
    hide();
    connect(m_remedy, &Button::clicked, this, &LinkLine::remedyRequested);
}

void LinkLine::present(const QString &host, const LinkStatus &link, bool isTakenOver)
{
    const bool isOffline = link.state == LinkStatus::State::Offline;
    m_text->setText(
        isTakenOver ? tr("Another window has taken this session over.")
            : isOffline
            ? tr("There is no connection to %1. What you send waits until there is one.").arg(host)
            : tr("Reconnecting to %1. The session goes on there, and what you send waits.").arg(host));
    m_problem->setText(withInvisiblesShown(link.problem.split(u'\n').constLast().left(300)));
    m_problem->setToolTip(plainToolTip(link.problem));
    m_problem->setVisible(!link.problem.isEmpty());
    m_remedy->setText(isTakenOver ? tr("Take it back") : isOffline ? tr("Connect") : tr("Try now"));
    setVisible(isTakenOver || !link.isConnected());
}

} // namespace systole
