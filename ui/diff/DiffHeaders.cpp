#include "ui/diff/DiffHeaders.h"

#include "ui/diff/ChangeText.h"

#include "ui/widgets/Box.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int choiceWidth = 88;
constexpr int laterWidth = 68;
constexpr int editWidth = 60;
constexpr int badgeWidth = 76;
constexpr int explainWidth = 76;

void paintToggle(QPainter &painter, const QRect &rect, const QString &text, const QString &icon,
                 ColourRole tone, ColourRole fill)
{
    if (rect.isEmpty())
        return;
    paintBox(painter, rect, fill ? fill : &Theme::bg, fill ? tone : &Theme::control, 4);
    const ColourRole token = fill ? tone : &Theme::text;
    const TextSpans spans{
        {.text = text, .font = uiFont(12, QFont::Medium), .token = token, .icon = {icon, token, 12}}};
    paintSpans(painter, QRectF(rect).adjusted(std::max(2.0, (rect.width() - widthOf(spans)) / 2), 0, 0, 0),
               spans);
}

void paintBar(QPainter &painter, const QRect &rect, ColourRole fill)
{
    painter.fillRect(rect, colour(&Theme::border));
    painter.fillRect(rect.adjusted(0, 1, 0, -1), colour(fill));
}

} // namespace

void DiffHeaders::paintFile(QPainter &painter, const QRect &rect, const DiffFile &file)
{
    painter.fillRect(rect, colour(&Theme::panel));
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour(&Theme::border));
    const qsizetype hunks = file.hunkCount();
    const qsizetype seen = std::ranges::count_if(file.states, &HunkState::isSeen);
    TextSpans left =
        TextSpans{TextSpan::of({file.isCollapsed ? u"chevron-right"_s : u"chevron-down"_s, &Theme::faint})}
        + (file.rename ? pathSpans(file.rename->formerName) << TextSpan::hint(u"→"_s) : TextSpans())
        + pathSpans(file.name) + lineCountSpans(file.change);
    left.append({describeChange(file.change), uiFont(12), &Theme::amber, 12});
    left.append(TextSpan::hint(file.remark));
    paintSpans(painter, rect.adjusted(15, 0, -16, 0), left,
               {TextSpan::hint(tr("%1 of %2 seen").arg(seen).arg(hunks)),
                TextSpan::of({seen == hunks ? u"check"_s : u"circle"_s, &Theme::faint})});
}

void DiffHeaders::paintHunk(QPainter &painter, const QRect &rect, const DiffFile &file, int hunk,
                            bool isCurrent) const
{
    using enum HunkButton;
    const HunkState state = file.states.value(hunk);
    const auto rectOf = [&](HunkButton button) { return buttonRect(rect, file, hunk, button); };
    paintBar(painter, rect, isCurrent ? &Theme::select : &Theme::raised);

    const QRect badge = rectOf(Compare);
    TextSpans left{{tr("Hunk %1").arg(hunk + 1), uiFont(12, QFont::DemiBold)},
                   TextSpan::hint(file.titleOf(hunk), 10)};
    const Hunk lines = file.rename ? Hunk() : file.change.hunks()[hunk];
    const auto move = std::ranges::find_if(file.moves, [&lines](const MovedLines &each) {
        return each.lines.start >= lines.on(each.side).start && each.lines.start < lines.on(each.side).end();
    });
    if (move != file.moves.end())
        left.append({move->note, uiFont(12), &Theme::accent});
    if (!state.author.isEmpty())
        left.append({tr("by %1").arg(state.author), uiFont(12), &Theme::type});
    if (state.isNew)
        left.append({tr("new"), uiFont(12, QFont::DemiBold), &Theme::accent});
    const TextSpan remark = state.collides
        ? TextSpan{tr("collides with what was saved"), uiFont(12), &Theme::amber}
        : state.rewritten                   ? TextSpan{tr("edited by you"), uiFont(12), &Theme::accent}
        : state.choice == HunkChoice::Later ? TextSpan::hint(tr("stays in the draft"))
                                            : TextSpan();
    const QRect controls = badge | rectOf(Explain) | rectOf(Accept);
    const int right = (controls.isEmpty() ? rect.right() : controls.left()) - 12;
    paintSpans(painter, QRect(QPoint(16, rect.top()), QPoint(right, rect.bottom())), left, {remark});

    const auto fillIf = [&state](HunkChoice choice, ColourRole fill) {
        return state.choice == choice ? fill : nullptr;
    };
    // One such button is enough, and leaves the other headers their room.
    if (isCurrent)
        paintToggle(painter, rectOf(Explain), tr("Explain"), u"chat"_s, nullptr, nullptr);
    paintToggle(painter, badge, tr("Before"), u"eye"_s, nullptr, nullptr);
    paintToggle(painter, rectOf(Accept), state.choice == HunkChoice::Accept ? tr("Accepted") : tr("Accept"),
                u"check"_s, &Theme::green, fillIf(HunkChoice::Accept, &Theme::addBg));
    paintToggle(painter, rectOf(Reject), state.choice == HunkChoice::Reject ? tr("Rejected") : tr("Reject"),
                u"cross"_s, &Theme::red, fillIf(HunkChoice::Reject, &Theme::delBg));
    paintToggle(painter, rectOf(Later), tr("Later"), u"clock"_s, &Theme::amber,
                fillIf(HunkChoice::Later, &Theme::amberBg));
    paintToggle(painter, rectOf(Edit), tr("Edit"), u"pencil"_s, nullptr, nullptr);
}

QRect DiffHeaders::buttonRect(const QRect &header, const DiffFile &file, int hunk, HunkButton button) const
{
    using enum HunkButton;
    const bool hasSeenVersion = file.states.value(hunk).hasSeenVersion;
    const std::array<std::pair<HunkButton, int>, 6> fromTheRight{{{Edit, editWidth},
                                                                  {Later, laterWidth},
                                                                  {Reject, choiceWidth},
                                                                  {Accept, choiceWidth},
                                                                  {Compare, hasSeenVersion ? badgeWidth : 0},
                                                                  {Explain, explainWidth}}};
    if (!isOffered(button, choices) || (button == Edit && !file.change.isPlainEdit())
        || (button == Explain && file.change.hunks().value(hunk) == Hunk()))
        return {};
    int right = header.right() - 15;
    for (const auto &[each, width] : fromTheRight) {
        if (each == button)
            return width > 0 ? QRect(right - width, header.top() + 6, width, 24) : QRect();
        right -= width > 0 && isOffered(each, choices) ? width + 4 : 0;
    }
    return {};
}

} // namespace systole
