#include "ui/review/ReviewFooter.h"

#include "ui/widgets/Layouts.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int widthForOneLine = 880;

QWidget *keyCap(const QString &key)
{
    auto *cap = new Surface(nullptr, &Theme::control, 4);
    row(cap, {5, 0, 5, 0})->addWidget(new SpanLabel({{key, uiFont(11), &Theme::muted}}));
    cap->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return cap;
}

} // namespace

ReviewFooter::ReviewFooter(Choices choices, QWidget *parent)
    : Surface(&Theme::panel, Qt::TopEdge, parent)
    , m_allButtons(row(nullptr, {}, 8))
    , m_buttons(row(nullptr, {}, 8))
    , m_applyButtons(row(nullptr, {}, 8))
    , m_hints(new QWidget)
    , m_totals(new SpanLabel)
{
    QList<std::pair<QStringList, QString>> keys{{{u"J"_s, u"K"_s}, tr("move")},
                                                {{u"N"_s}, tr("next unseen")}};
    if (choices != Choices::None)
        keys += {{{u"A"_s}, tr("accept")}, {{u"R"_s}, tr("reject")}};
    if (choices == Choices::AlsoLater)
        keys.append({{u"L"_s}, tr("later")});
    if (choices != Choices::None)
        keys.append({{u"E"_s}, tr("edit")});
    keys += {{{u"C"_s}, tr("comment")}, {{u"F"_s}, tr("next comment")}, {{u"Q"_s}, tr("explain")}};
    QHBoxLayout *hints = row(m_hints, {}, 4);
    for (const auto &[caps, meaning] : std::as_const(keys)) {
        for (const QString &cap : caps)
            hints->addWidget(keyCap(cap));
        hints->addSpacing(2);
        hints->addWidget(new SpanLabel({TextSpan::hint(meaning)}));
        hints->addSpacing(12);
    }
    m_totals->setObjectName(u"totals"_s);
    hints->addWidget(m_totals, 1);

    QVBoxLayout *layout = column(this, {16, 12, 16, 10}, 10);
    m_allButtons->addLayout(m_buttons, 1);
    m_allButtons->addLayout(m_applyButtons);
    layout->addLayout(m_allButtons);
    layout->addWidget(m_hints);
}

void ReviewFooter::resizeEvent(QResizeEvent *event)
{
    Surface::resizeEvent(event);
    const bool isWide = width() >= widthForOneLine;
    m_allButtons->setDirection(isWide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_allButtons->setAlignment(m_applyButtons, Qt::AlignRight);
    m_hints->setVisible(isWide);
}

void ReviewFooter::setTotals(const ReviewModel::Totals &totals)
{
    QStringList parts{tr("%1 accepted").arg(totals.accepted)};
    if (const int rejected = totals.hunks - totals.accepted - totals.later; rejected > 0)
        parts.append(tr("%1 rejected").arg(rejected));
    if (totals.later > 0)
        parts.append(tr("%1 later").arg(totals.later));
    m_totals->setSpans({}, {TextSpan::hint(parts.join(u" · "))});
}

QString ReviewFooter::applyText(const ReviewModel::Totals &totals, bool isOfTrial)
{
    if (totals.accepted == 0)
        return isOfTrial ? tr("Apply no hunk") : tr("Apply nothing");
    const QString text = totals.accepted == totals.hunks
        ? tr("Apply %n hunk(s)", nullptr, totals.hunks)
        : tr("Apply %1 of %n hunk(s)", nullptr, totals.hunks).arg(totals.accepted);
    return totals.acceptedUnseen == 0 ? text : tr("%1, %2 unseen").arg(text).arg(totals.acceptedUnseen);
}

} // namespace systole
