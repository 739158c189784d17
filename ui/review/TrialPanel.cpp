#include "ui/review/TrialPanel.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/Widgets.h"

#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int bulkRowHeight = 36;
constexpr int maxVisibleBulkRows = 4;

enum class BulkChoice { Keep, Drop, AlwaysKeep };

QPlainTextEdit *makeTextView(const QString &text, const QString &name, qsizetype maxLines)
{
    QPlainTextEdit *view = makeOutputView(name);
    view->setPlainText(withInvisiblesShown(text));
    // A long line may wrap, so each counts for as many lines as it needs in a narrow dialog.
    qsizetype lines = 0;
    for (const QString &line : text.split(u'\n'))
        lines += 1 + line.size() / 100;
    view->setFixedHeight(std::min(lines, maxLines) * view->fontMetrics().lineSpacing() + 12);
    return view;
}

} // namespace

TrialPanel::TrialPanel(const TrialFacts &trial, QWidget *parent)
    : QWidget(parent)
    , m_changes(trial.bulkChanges)
{
    QVBoxLayout *layout = column(this, {}, 6);
    QPlainTextEdit *commands = makeTextView(u"$ "_s + trial.commands.join(u"\n$ "), u"trialCommands"_s, 3);
    commands->setAccessibleName(tr("Command"));
    layout->addWidget(commands);
    QPlainTextEdit *output = makeTextView(trial.output.trimmed(), u"trialOutput"_s, 4);
    output->setAccessibleName(tr("Output"));
    // The end of the output says most. How far away it is depends on the width, which is not known yet.
    connect(output->verticalScrollBar(), &QScrollBar::rangeChanged, output,
            [output](int, int maximum) { output->verticalScrollBar()->setValue(maximum); });
    layout->addWidget(boxed(output, {8, 4, 8, 4}));
    if (m_changes.isEmpty())
        return;

    auto *rows = new QWidget;
    QVBoxLayout *rowLayout = column(rows);
    for (const BulkChange &change : std::as_const(m_changes))
        rowLayout->addWidget(makeRow(change));
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(rows);
    rows->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    // Half a row shows that there are more.
    area->setFixedHeight(std::min<int>(m_changes.size() * bulkRowHeight,
                                       maxVisibleBulkRows * bulkRowHeight + bulkRowHeight / 2));
    layout->addWidget(area);
}

Answer TrialPanel::completed(Answer answer) const
{
    for (qsizetype index = 0; index < m_changes.size(); ++index) {
        const auto choice = m_switches[index]->value<BulkChoice>();
        answer.keeps.append(choice != BulkChoice::Drop);
        if (choice == BulkChoice::AlwaysKeep)
            answer.rules.append(m_changes[index].rule);
    }
    return answer;
}

QWidget *TrialPanel::makeRow(const BulkChange &change)
{
    TextSpans spans{TextSpan::of({change.name.endsWith(u'/') ? u"folder"_s : u"file"_s, &Theme::faint}),
                    {.text = withInvisiblesShown(change.name), .font = codeFont(), .elision = Qt::ElideLeft}};
    if (change.writtenFiles > 0 || change.deletedFiles == 0)
        spans.append(TextSpan::hint(tr("%n file(s)", nullptr, change.writtenFiles) + u" · "_s
                                    + locale().formattedDataSize(change.writtenBytes, 1)));
    if (change.deletedFiles > 0)
        spans.append({tr("deletes %n file(s)", nullptr, change.deletedFiles), uiFont(12), &Theme::red});
    if (change.isProtected)
        spans.append({tr("protected"), uiFont(12, QFont::DemiBold), &Theme::amber});
    auto *label = new SpanLabel(spans);
    label->setObjectName(u"bulkChange"_s);

    SegmentSwitch *choices = m_switches.emplace_back(new SegmentSwitch(28));
    choices->setAccessibleName(change.name);
    choices->add(BulkChoice::Keep, tr("Keep"), u"keep"_s);
    choices->add(BulkChoice::Drop, tr("Drop"), u"drop"_s);
    if (!change.rule.isEmpty())
        choices->add(BulkChoice::AlwaysKeep, tr("Always keep"), u"alwaysKeep"_s)
            ->setToolTip(
                Qt::convertFromPlainText(tr("Saves the rule %1 for this project.").arg(change.rule)));
    choices->setValue(change.isProtected ? BulkChoice::Drop : BulkChoice::Keep);

    auto *widget = new QWidget;
    widget->setFixedHeight(bulkRowHeight);
    QHBoxLayout *layout = row(widget, {4, 0, 0, 0}, 8);
    layout->addWidget(label, 1);
    layout->addWidget(choices);
    return widget;
}

} // namespace systole
