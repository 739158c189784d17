#include "ui/activity/CallDetails.h"

#include "core/base/Text.h"
#include "ui/approvals/VerdictText.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QPlainTextEdit>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxShownLength = 100'000;
constexpr qsizetype maxLineLength = 2000;

QString describeInput(const QJsonObject &input)
{
    QStringList members;
    for (auto member = input.begin(); member != input.end(); ++member) {
        const QString value = member->isArray() || member->isObject()
            ? QString::fromUtf8(QJsonDocument::fromVariant(member->toVariant()).toJson()).trimmed()
            : member->toVariant().toString();
        members.append(member.key() + (value.contains(u'\n') ? u":\n"_s : u": "_s) + value);
    }
    return members.join(u'\n');
}

/// Breaks up very long lines, since Qt lays out a whole line at once, however little of it is visible.
QString withShortLines(QStringView text)
{
    QString broken;
    for (QStringView line : text.tokenize(u'\n')) {
        do {
            const QStringView piece = leftKeepingSurrogates(line, maxLineLength);
            broken.append(piece).append(u'\n');
            line = line.sliced(piece.size());
        } while (!line.isEmpty());
    }
    return broken.chopped(1);
}

} // namespace

CallDetails::CallDetails(QWidget *parent)
    : Surface(&Theme::panel, Qt::TopEdge, parent)
    , m_pages(new SegmentSwitch(26))
    , m_verdict(new SpanLabel)
    , m_text(makeOutputView(u"callText"_s))
    , m_showAll(Button::withIcon(u"expand"_s, tr("Show all of the output"), u"showAllOutput"_s, 24))
{
    m_pages->add(Page::Output, tr("Output"), u"callOutput"_s);
    m_pages->add(Page::Input, tr("Input"), u"callInput"_s);
    m_pages->setValue(Page::Output);
    m_verdict->setObjectName(u"verdict"_s);
    m_text->setTabStopDistance(4 * QFontMetricsF(m_text->font()).horizontalAdvance(u'0'));
    m_text->setWordWrapMode(QTextOption::WrapAnywhere);
    m_text->setMinimumHeight(4 * lineHeight);
    Button *close = Button::withIcon(u"cross"_s, tr("Close the details"), u"closeDetails"_s, 24);

    QHBoxLayout *bar = row(nullptr, {0, 0, 8, 0}, 8);
    bar->addWidget(m_pages);
    bar->addWidget(m_verdict, 1);
    bar->addWidget(m_showAll);
    bar->addWidget(close);
    QVBoxLayout *layout = column(this, {12, 6, 0, 0}, 2);
    layout->addLayout(bar);
    layout->addWidget(m_text, 1);
    hide();

    connect(m_pages, &SegmentSwitch::picked, this, &CallDetails::refresh);
    connect(m_showAll, &Button::clicked, this, [this] { emit outputRequested(m_status.outputSource()); });
    connect(close, &Button::clicked, this, &CallDetails::closeRequested);
}

void CallDetails::present(const ToolStatus &status)
{
    m_status = status;
    setVisible(!status.output.isEmpty() || !status.call.name.isEmpty());
    m_pages->setVisible(!status.call.name.isEmpty());
    m_showAll->setVisible(status.stage == ToolStatus::Stage::Finished && !status.call.name.isEmpty());
    m_verdict->setSpans(verdictSpans());
    m_verdict->setToolTip(plainToolTip(status.verdict.value_or(Verdict()).rule));
    refresh();
}

TextSpans CallDetails::verdictSpans() const
{
    if (!m_status.verdict)
        return {};
    const Verdict &verdict = *m_status.verdict;
    const ToolOutcome outcome = m_status.report.outcome;
    const auto [text, tone] = verdict.outcome == Permission::Deny ? std::pair(tr("Denied"), &Theme::red)
        : verdict.outcome == Permission::Allow                    ? std::pair(tr("Allowed"), &Theme::green)
        : outcome == ToolOutcome::Denied || outcome == ToolOutcome::Rejected
        ? std::pair(tr("You refused"), &Theme::red)
        : m_status.stage == ToolStatus::Stage::Waiting || outcome == ToolOutcome::Cancelled
            || !m_status.askedUser
        ? std::pair(tr("Needs approval"), &Theme::amber)
        : std::pair(tr("You approved"), &Theme::green);
    return TextSpans{{text, uiFont(12, QFont::Medium), tone}} + reasonSpans(verdict);
}

void CallDetails::refresh()
{
    const bool isInput = m_pages->value<Page>() == Page::Input && !m_status.call.name.isEmpty();
    const QString text = isInput ? describeInput(m_status.call.input) : m_status.output;
    m_text->setAccessibleName(isInput ? tr("Input") : tr("Output"));
    m_text->setPlaceholderText(m_status.stage == ToolStatus::Stage::Finished ? tr("Nothing")
                                                                             : tr("Nothing yet"));
    if (std::exchange(m_shownText, text) == text)
        return;
    m_text->setPlainText(
        withShortLines(withInvisiblesShown(abridged(text, maxShownLength).replace(u"\r\n"_s, u"\n"_s))));
    if (!isInput && m_status.call.kind == ToolKind::Command)
        m_text->verticalScrollBar()->setValue(m_text->verticalScrollBar()->maximum());
}

} // namespace systole
