#include "ui/review/ReviewHeader.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"

#include <QCheckBox>
#include <QProgressBar>

using namespace Qt::StringLiterals;

namespace systole {

ReviewHeader::ReviewHeader(const ReviewModel &model, const QString &subject, QWidget *parent)
    : Surface(&Theme::panel, Qt::BottomEdge, parent)
    , m_model(model)
    , m_subject(subject)
    , m_heading(new SpanLabel)
    , m_seenBar(new QProgressBar)
    , m_seenCount(new SpanLabel)
    , m_onlyNew(new QCheckBox)
    , m_dock(Button::withIcon(u"panel"_s, {}, u"dock"_s))
{
    m_seenCount->setObjectName(u"seenCount"_s);
    m_seenBar->setTextVisible(false);
    m_seenBar->setFixedSize(96, 6);
    m_seenBar->setAccessibleName(tr("Hunks seen"));
    m_onlyNew->setObjectName(u"onlyNew"_s);
    Button *close = Button::withIcon(u"cross"_s, tr("Close (Esc)"), u"dismiss"_s);
    setFixedHeight(48);
    QHBoxLayout *layout = row(this, {16, 0, 10, 0}, 12);
    layout->addWidget(m_heading, 1);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_seenBar, m_seenCount, m_onlyNew, m_dock, close})
        layout->addWidget(widget);
    setDocked(false);
    connect(m_onlyNew, &QCheckBox::toggled, this, &ReviewHeader::onlyNewToggled);
    connect(m_dock, &Button::clicked, this, &ReviewHeader::dockClicked);
    connect(close, &Button::clicked, this, &ReviewHeader::closeClicked);
}

void ReviewHeader::setTotals(const ReviewModel::Totals &totals)
{
    const QString size =
        tr("%n file(s)", nullptr, totals.files) + u" · "_s + tr("%n hunk(s)", nullptr, totals.hunks);
    LineCounts lines;
    for (int file = 0; file < m_model.changes().size(); ++file) {
        for (const Hunk &hunk :
             m_model.shownFileOf(file) == file ? m_model.shownChange(file).hunks() : QList<Hunk>())
            lines += hunk;
    }
    m_heading->setSpans(TextSpans{TextSpan::of({u"diff"_s, &Theme::amberMark, 16}),
                                  {tr("Review changes"), uiFont(15, QFont::DemiBold)},
                                  {size, uiFont(12), &Theme::muted, 12}}
                        + countSpans(lines) + TextSpans{{m_subject, uiFont(), &Theme::faint, 16}});
    m_seenBar->setRange(0, totals.hunks);
    m_seenBar->setValue(totals.seen);
    m_seenCount->setSpans(
        {{tr("%1 of %2 seen").arg(totals.seen).arg(totals.hunks), uiFont(12, QFont::Medium)}});
    m_onlyNew->setVisible(totals.fresh > 0);
    m_onlyNew->setText(tr("Only the %n new since you last looked", nullptr, totals.fresh));
}

void ReviewHeader::setDocked(bool isDocked)
{
    m_dock->setToolTip(isDocked ? tr("Show in a dialog (D)") : tr("Dock beside the chat (D)"));
    m_dock->setAccessibleName(m_dock->toolTip());
}

void ReviewHeader::toggleOnlyNew()
{
    m_onlyNew->setChecked(m_onlyNew->isVisible() && !m_onlyNew->isChecked());
}

} // namespace systole
