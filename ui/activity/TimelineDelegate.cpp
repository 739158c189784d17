#include "ui/activity/TimelineDelegate.h"

#include "ui/widgets/Box.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/SpanDelegate.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr int padding = 16;
constexpr int nestingIndent = 18;
constexpr int timeWidth = 54;
constexpr int gridSteps = 3;

QRectF trackIn(const QRect &row)
{
    const qreal left = std::max(170.0, std::round(row.width() * 0.45));
    return {left, qreal(row.top()), row.width() - left - padding - timeWidth, qreal(row.height())};
}

ColourRole barToken(const ActivityModel::Entry &entry)
{
    using enum ActivityModel::Entry::Kind;
    if (entry.status.report.outcome == ToolOutcome::Failed)
        return &Theme::red;
    if (entry.kind != Tool)
        return entry.kind == Response ? &Theme::accent : &Theme::faint;
    return entry.status.isReadOnly()                  ? &Theme::type
        : entry.status.call.kind == ToolKind::Edit    ? &Theme::amberMark
        : entry.status.call.kind == ToolKind::Command ? &Theme::keyword
                                                      : &Theme::faint;
}

} // namespace

TimelineDelegate::TimelineDelegate(const ActivityModel &model, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_model(model)
{
}

void TimelineDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                             const QModelIndex &index) const
{
    paintSelection(*painter, option);
    const ActivityModel::Entry &entry = m_model.entry(index.row());
    const bool isTool = entry.kind == ActivityModel::Entry::Kind::Tool;
    const QRectF track = trackIn(option.rect);
    const int indent = padding + (entry.parentId.isEmpty() ? 0 : nestingIndent);
    paintSpans(*painter, QRectF(indent, track.top(), track.left() - indent - 8, track.height()),
               {TextSpan::of(entry.icon()),
                {.text = entry.verb(), .font = uiFont(12), .token = &Theme::muted, .minWidth = 42},
                isTool ? TextSpan{entry.subject(), codeFont()} : TextSpan::hint(entry.subject())});
    if (const ActivityModel::Entry *response = m_model.overlappedResponse(index.row()))
        painter->fillRect(extentOf(response->status, track), colour(&Theme::select));
    for (int step = 0; step <= gridSteps; ++step)
        painter->fillRect(QRectF(std::round(track.left() + track.width() * step / gridSteps), track.top(), 1,
                                 track.height()),
                          colour(&Theme::border));
    if (!entry.status.began)
        return;

    paintBox(*painter, extentOf(entry.status, track).adjusted(0, 8, 0, -8), barToken(entry), nullptr, 2);
    paintSpans(*painter, option.rect.adjusted(0, 0, -padding, 0), {},
               {TextSpan::hint(durationText(lengthOf(entry.status)))});
}

TextSpans TimelineDelegate::legend() const
{
    QList<ColourRole> used;
    for (int row = 0; row < m_model.rowCount(); ++row)
        used.append(barToken(m_model.entry(row)));
    TextSpans spans;
    for (const auto &[token, name] :
         {std::pair(&Theme::accent, tr("Model")), std::pair(&Theme::type, tr("Read")),
          std::pair(&Theme::amberMark, tr("Edit")), std::pair(&Theme::keyword, tr("Run"))}) {
        if (used.contains(token))
            spans.append({.text = name,
                          .font = uiFont(11),
                          .token = &Theme::faint,
                          .gap = 10,
                          .icon = {u"stop"_s, token, 11}});
    }
    return spans;
}

Milliseconds TimelineDelegate::lengthOf(const ToolStatus &status) const
{
    return m_model.elapsedAt(status.ended.value_or(m_clock.now())) - m_model.elapsedAt(*status.began);
}

QRectF TimelineDelegate::extentOf(const ToolStatus &status, const QRectF &track) const
{
    const qreal scale = track.width() / (gridSteps * gridStep().count());
    return {track.left() + m_model.elapsedAt(*status.began).count() * scale, track.top(),
            std::max(3.0, lengthOf(status).count() * scale), track.height()};
}

void TimelineDelegate::paintScale(QPainter &painter, const QRect &rect) const
{
    const QRectF track = trackIn(rect);
    painter.setFont(uiFont(11));
    painter.setPen(colour(&Theme::faint));
    for (int step = 0; step <= gridSteps; ++step) {
        const Milliseconds time = step * gridStep();
        if (track.width() < 120 && step % gridSteps != 0)
            continue;
        painter.drawText(
            QRectF(track.left() + track.width() * step / gridSteps - 30, track.top(), 60, track.height()),
            Qt::AlignCenter, gridStep() < 1min ? tr("%1 s").arg(time / 1s) : tr("%1 min").arg(time / 1min));
    }
}

Milliseconds TimelineDelegate::gridStep() const
{
    const Milliseconds length = m_model.length(m_clock.now());
    for (const Milliseconds step :
         std::initializer_list<Milliseconds>{1s, 2s, 5s, 10s, 20s, 30s, 1min, 2min, 5min}) {
        if (gridSteps * step >= length)
            return step;
    }
    return 10min * (length / (gridSteps * 10min) + 1);
}

} // namespace systole
