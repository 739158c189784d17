#include "ui/review/ReviewNotice.h"

#include "core/base/Text.h"
#include "ui/review/ReviewCautions.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxDetailLength = 1200;

} // namespace

ReviewNotice::ReviewNotice(QWidget *parent)
    : Surface(&Theme::amberBg, Qt::BottomEdge, parent)
    , m_lead(new SpanLabel)
    , m_detail(new TextLabel({}, uiFont(12), &Theme::text))
    , m_restart(new Button(tr("Show it"), Button::Look::Link))
    , m_dismiss(Button::withIcon(u"cross"_s, tr("Hide this message"), u"hideNotice"_s, 24))
{
    m_lead->setObjectName(u"notice"_s);
    m_detail->setObjectName(u"noticeDetail"_s);
    m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_detail->setContentsMargins(22, 0, 8, 6);
    m_restart->setObjectName(u"restart"_s);
    m_restart->setKeyHint(u"F5"_s);
    m_restart->setHeight(24);
    m_restart->hide();
    QHBoxLayout *line = row(nullptr, {}, 8);
    line->addWidget(m_lead, 1);
    line->addWidget(m_restart);
    line->addWidget(m_dismiss);
    QVBoxLayout *layout = column(this, {16, 4, 12, 4});
    layout->addLayout(line);
    layout->addWidget(m_detail);
    hide();
    connect(m_restart, &Button::clicked, this, &ReviewNotice::restartRequested);
    connect(m_dismiss, &Button::clicked, this, &ReviewNotice::dismiss);
}

void ReviewNotice::warn(const QString &lead, const QString &names)
{
    present(cautionSpans(lead, names), {}, &Theme::amberBg);
}

void ReviewNotice::explain(const QString &lead, const QString &detail)
{
    present(cautionSpans(lead, {}), detail, &Theme::amberBg);
}

void ReviewNotice::inform(const QString &lead, const QString &detail)
{
    present({TextSpan::of({u"chat"_s, &Theme::accent}), {lead, uiFont(12, QFont::DemiBold)}}, detail,
            &Theme::raised);
}

void ReviewNotice::offerRestart(const QString &reason)
{
    m_restartReason = reason;
    m_restart->show();
    warn(reason);
    m_dismiss->hide();
}

void ReviewNotice::dismiss()
{
    if (m_restartReason.isEmpty())
        hide();
    else
        offerRestart(m_restartReason);
}

void ReviewNotice::present(const TextSpans &lead, const QString &detail, ColourRole fill)
{
    setBox(fill, nullptr, 0);
    m_lead->setSpans(lead);
    m_detail->setText(withInvisiblesShown(abridged(detail.simplified(), maxDetailLength)));
    m_detail->setVisible(!detail.isEmpty());
    m_dismiss->show();
    show();
}

} // namespace systole
