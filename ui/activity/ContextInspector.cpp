#include "ui/activity/ContextInspector.h"

#include "core/settings/ModelCatalogue.h"
#include "ui/chat/BoundaryText.h"
#include "ui/widgets/Box.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QLocale>
#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int figureWidth = 76;
constexpr std::array<ColourRole, 6> partTokens{&Theme::faint,  &Theme::keyword, &Theme::accent,
                                               &Theme::string, &Theme::type,    &Theme::number};

/// Draws the context window as a bar, with a segment for each part and a tick for each threshold.
class ContextWindowBar : public QWidget
{
public:
    explicit ContextWindowBar(const ContextUse &use)
        : m_use(use)
    {
        setFixedHeight(22);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const qreal scale = qreal(width()) / std::max(m_use.window, m_use.total);
        QRectF piece(0, 4, width(), 10);
        paintBox(painter, piece, &Theme::border, nullptr, 2);
        for (qsizetype part = 0; part < m_use.parts.size(); ++part) {
            if (m_use.parts.at(part).tokens == 0)
                continue;
            piece.setWidth(std::max(2.0, m_use.parts.at(part).tokens * scale));
            paintBox(painter, piece, partTokens.at(part % partTokens.size()));
            piece.moveLeft(piece.right());
        }
        for (const ContextUse::Part &threshold : std::as_const(m_use.thresholds))
            painter.fillRect(qRound(threshold.tokens * scale), 1, 1, 16, colour(&Theme::faint));
    }

private:
    ContextUse m_use;
};

/// Returns a table row in which each figure is right-aligned in its column.
SpanLabel *tableLine(const TextSpans &name, const QStringList &figures, ColourRole token = &Theme::muted)
{
    TextSpans columns;
    for (const QString &figure : figures) {
        TextSpan &span = columns.emplace_back(TextSpan{figure, uiFont(12), token});
        span.gap = std::max(8, figureWidth - qRound(span.width()));
    }
    auto *label = new SpanLabel(name, columns);
    label->setObjectName(u"line"_s);
    return label;
}

QStringList shareOf(qint64 tokens, qint64 window)
{
    return {QLocale().toString(tokens), u"%1%"_s.arg(QLocale().toString(100.0 * tokens / window, 'f', 1))};
}

} // namespace

ContextInspector::ContextInspector(const QString &sessionTitle, QWidget *parent)
    : FramedDialog(parent)
    , m_content(column(new QWidget, {}, 2))
{
    const Frame frame = makeFrame(tr("Context and cost"), {u"gauge"_s, &Theme::accent, 16}, sessionTitle);
    auto *scroll = new QScrollArea;
    scroll->setAccessibleName(windowTitle());
    scroll->setWidgetResizable(true);
    scroll->setWidget(m_content->parentWidget());
    frame.body->addWidget(scroll, 1);
    frame.footer->addWidget(
        new SpanLabel({TextSpan::hint(tr("Sizes are estimates, and costs are at list prices."))}), 1);
    addCloseButton(frame, tr("Close"));
    resizeWithinScreen({minimumWidth(), 570});
}

void ContextInspector::present(const ContextReport &report)
{
    clear(*m_content);
    addContext(report.context);
    addInstructions(report);
    addCost(report.usageTotals, report.cap);
    addCache(report.usageTotals.total().usage, report.lastMiss);
    m_content->addStretch();
}

QString ContextInspector::nameOf(QuerySource source)
{
    switch (source) {
    case QuerySource::Compact:
        return tr("Compaction");
    case QuerySource::Collapse:
        return tr("Summaries of earlier steps");
    case QuerySource::Memory:
        return tr("Memory");
    case QuerySource::SideQuestion:
        return tr("Side questions");
    case QuerySource::Summary:
        return tr("Summaries of tool calls");
    case QuerySource::Title:
        return tr("The session's title");
    case QuerySource::Suggestion:
        return tr("Suggested prompts");
    case QuerySource::Subagent:
        return tr("Subagents and teammates");

    case QuerySource::Skill:

        return tr("Proposed edits to skills");
    case QuerySource::Search:
        return tr("Web searches");
    case QuerySource::Hook:
        return tr("Hooks");
    case QuerySource::Classifier:
        return tr("Decisions in auto mode");
    case QuerySource::Main:
        break;
    }
    return tr("Conversation");
}

QString ContextInspector::reasonFor(const CacheMiss &miss)
{
    switch (miss.cause) {
    case CacheMiss::Cause::FirstRequest:
        return tr("It was the session's first request.");
    case CacheMiss::Cause::Boundary:
        return tr("The conversation's start had changed: %1.").arg(boundaryTitle(miss.boundary));
    case CacheMiss::Cause::Rewind:
        return tr("The conversation had been rewound.");
    case CacheMiss::Cause::Expired:
        return tr("The cache had expired in a pause of %1.").arg(durationText(miss.pause));
    case CacheMiss::Cause::NothingCached:
        return tr("The server cached nothing: it has no cache, or the request was too short for it.");
    case CacheMiss::Cause::Unknown:
        break;
    }
    return tr("Systole had changed nothing, so the server must have dropped its copy.");
}

void ContextInspector::addHeading(const QString &title, const QString &figure)
{
    auto *label =
        new SpanLabel({{title, uiFont(13, QFont::DemiBold)}}, {{figure, uiFont(13, QFont::Medium)}});
    label->setObjectName(u"line"_s);
    label->setContentsMargins(0, m_content->count() == 0 ? 4 : 18, 0, 4);
    m_content->addWidget(label);
}

void ContextInspector::addContext(const ContextUse &use)
{
    addHeading(tr("Context window"), tr("%1 of %2 tokens").arg(tokenText(use.total), tokenText(use.window)));
    m_content->addWidget(new ContextWindowBar(use));
    for (qsizetype index = 0; index < use.parts.size(); ++index) {
        const ContextUse::Part &part = use.parts[index];
        m_content->addWidget(
            tableLine({TextSpan::of({u"stop"_s, partTokens.at(index % partTokens.size()), 12}),
                       {part.name, uiFont(), &Theme::muted}},
                      shareOf(part.tokens, use.window)));
    }
    for (const ContextUse::Part &threshold : use.thresholds)
        m_content->addWidget(tableLine({{.minWidth = 12}, TextSpan::hint(threshold.name)},
                                       shareOf(threshold.tokens, use.window), &Theme::faint));
}

void ContextInspector::addInstructions(const ContextReport &report)
{
    if (report.instructions.isEmpty())
        return;
    addHeading(tr("Instructions"), tr("%n file(s)", nullptr, int(report.instructions.size())));
    for (const auto &[file, scope, tokens] : report.instructions)
        m_content->addWidget(
            tableLine({{.text = withHomeAsTilde(file),
                        .font = codeFont(),
                        .token = &Theme::muted,
                        .elision = Qt::ElideLeft},
                       TextSpan::hint(scope.isEmpty() ? QString() : tr("for %1").arg(scope))},
                      shareOf(tokens, report.context.window)));
}

void ContextInspector::addCost(const UsageTotals &usageTotals, std::optional<double> cap)
{
    const QString total = costText(usageTotals.total().dollars);
    addHeading(tr("Cost"), cap ? tr("%1 of %2 allowed").arg(total, costText(cap)) : total);
    if (usageTotals.records().isEmpty())
        return;
    m_content->addWidget(tableLine({TextSpan::hint(tr("For"))},
                                   {tr("Input"), tr("Cached"), tr("Output"), tr("Cost")}, &Theme::faint));
    for (const UsageRecord &usageRecord : usageTotals.records()) {
        const Usage &usage = usageRecord.usage;
        m_content->addWidget(
            tableLine({{nameOf(usageRecord.source), uiFont(), &Theme::muted},
                       TextSpan::hint(modelInfo(usageRecord.model).name)},
                      {tokenText(usage.promptSize() - usage.cacheRead), tokenText(usage.cacheRead),
                       tokenText(usage.output), costText(usageRecord.dollars)}));
    }
}

void ContextInspector::addCache(const Usage &usage, const std::optional<CacheMiss> &miss)
{
    addHeading(tr("Cache hit rate"), cacheHitText(usage));
    auto *label =
        new TextLabel(miss ? tr("The last miss, at %1, cost %2 tokens. %3")
                                 .arg(timeOrDateText(QDateTime::fromMSecsSinceEpoch(miss->time.count())),
                                      tokenText(miss->tokens), reasonFor(*miss))
                          : usage.promptSize() == 0 ? tr("No request has been made yet.")
                                                    : tr("No request has missed the cache."));
    label->setObjectName(u"lastMiss"_s);
    m_content->addWidget(label);
}

} // namespace systole
