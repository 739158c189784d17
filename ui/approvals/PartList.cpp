#include "ui/approvals/PartList.h"

#include "core/base/Text.h"
#include "ui/approvals/VerdictText.h"
#include "ui/highlight/Highlighter.h"
#include "ui/highlight/SyntaxColours.h"
#include "ui/widgets/Layouts.h"

#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int partHeight = 36;
constexpr qsizetype maxVisibleParts = 5;
constexpr qsizetype maxListedParts = 200;
constexpr qsizetype maxPartLength = 44;

/// Returns the parts to list. If they do not all fit, the most serious come first, so that they are visible
/// without scrolling.
QList<CommandRequest::Part> listedParts(QList<CommandRequest::Part> parts)
{
    if (parts.size() > maxVisibleParts) {
        std::ranges::sort(parts, {}, [](const CommandRequest::Part &part) {
            return std::tuple(part.verdict.outcome == Permission::Allow, part.verdict.step, part.start);
        });
    }
    return parts.mid(0, maxListedParts);
}

TextSpan outcomeOf(const Verdict &verdict)
{
    const bool allowed = verdict.outcome == Permission::Allow;
    const ColourRole tone = allowed ? &Theme::green : &Theme::amber;
    return {allowed ? PartList::tr("Already allowed") : PartList::tr("Needs approval"),
            uiFont(12, QFont::Medium),
            tone,
            16,
            116,
            {allowed ? u"check-circle"_s : u"alert"_s, tone}};
}

} // namespace

PartList::PartList(const QList<CommandRequest::Part> &parts, Highlighter &highlighter, QWidget *parent)
    : Surface(nullptr, &Theme::border, 6, parent)
{
    auto *rows = new QWidget;
    QVBoxLayout *layout = column(rows);
    const QList<CommandRequest::Part> listed = listedParts(parts);
    for (const CommandRequest::Part &part : listed) {
        const QString text = abridged(part.text, maxPartLength).replace(u'\n', u'↵');
        const TextSpans verdict = reasonSpans(part.verdict) << outcomeOf(part.verdict);
        auto *label = new SpanLabel({{text, codeFont()}}, verdict);
        label->setObjectName(u"part"_s);
        highlighter.request(label, 0, {.language = u"bash"_s, .text = text},
                            [=](const highlighting::Colours &colours) {
                                label->setSpans(syntaxSpans(colours, text), verdict);
                            });

        auto *line = new Surface(part.verdict.outcome == Permission::Allow ? nullptr : &Theme::amberBg,
                                 layout->count() > 0 ? Qt::TopEdge : Qt::Edges());
        line->setFixedHeight(partHeight);
        row(line, {12, 0, 12, 0})->addWidget(label);
        layout->addWidget(line);
    }
    if (parts.size() > listed.size())
        addBar(layout, 28, Qt::TopEdge, nullptr)
            ->addWidget(new SpanLabel(
                {TextSpan::hint(tr("and %n more part(s)", nullptr, parts.size() - listed.size()))}));

    auto *scroll = new QScrollArea;
    scroll->setAccessibleName(tr("Parts of the command"));
    scroll->setWidgetResizable(true);
    scroll->setWidget(rows);
    rows->setAutoFillBackground(false);
    // The last visible row is cut in half to show that the list scrolls.
    scroll->setFixedHeight(
        std::min<int>(listed.size() * partHeight, maxVisibleParts * partHeight + partHeight / 2));
    scroll->setFocusPolicy(listed.size() > maxVisibleParts ? Qt::TabFocus : Qt::NoFocus);
    row(this, {1, 1, 1, 1})->addWidget(scroll);
}

} // namespace systole
