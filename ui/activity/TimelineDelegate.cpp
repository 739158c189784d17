#include "ui/activity/TimelineDelegate.h"

using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr int padding = 16;
constexpr int timeWidth = 54;
constexpr int gridSteps = 3;

QRectF trackIn(const QRect &row)
{
    const qreal left = std::round(row.width() * 0.48);
    return {left, qreal(row.top()), row.width() - left - padding - timeWidth, qreal(row.height())};
}

Token barToken(const ActivityModel::Entry &entry)
{
    using enum ActivityModel::Entry::Kind;
    if (entry.status.report.outcome == ToolOutcome::Failed)
        return &Theme::red;
    if (entry.kind != Tool)
        return entry.kind == Response ? &Theme::accent : &Theme::faint;
    return entry.status.onlyLooks()                ? &Theme::type
        : entry.status.call.kind == ToolKind::Edit ? &Theme::amberMark
                                                   : &Theme::keyword;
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
    if (option.state & QStyle::State_Selected)
        paintBox(*painter, option.rect.adjusted(8, 0, -8, 0), &Theme::select, nullptr, 4);
    const ActivityModel::Entry &entry = m_model.entry(index.row());
    const bool isTool = entry.kind == ActivityModel::Entry::Kind::Tool;
    const QRectF track = trackIn(option.rect);
    paintRuns(*painter, QRectF(padding, track.top(), track.left() - padding - 8, track.height()),
              {Run::of(entry.icon()),
               {.text = entry.verb(), .font = uiFont(12), .token = &Theme::muted, .minWidth = 42},
               isTool ? Run{entry.subject(), codeFont()} : Run::hint(entry.subject())});
    for (int step = 0; step <= gridSteps; ++step)
        painter->fillRect(QRectF(std::round(track.left() + track.width() * step / gridSteps), track.top(), 1,
                                 track.height()),
                          colour(&Theme::border));
    if (!entry.status.began)
        return;

    const Milliseconds began = m_model.elapsedAt(*entry.status.began);
    const Milliseconds took = m_model.elapsedAt(entry.status.ended.value_or(m_clock.now())) - began;
    const qreal scale = track.width() / (gridSteps * gridStep().count());
    paintBox(*painter,
             QRectF(track.left() + began.count() * scale, track.center().y() - 4,
                    std::max(3.0, took.count() * scale), 8),
             barToken(entry), nullptr, 2);
    paintRuns(*painter, option.rect.adjusted(0, 0, -padding, 0), {}, {Run::hint(durationText(took))});
}

void TimelineDelegate::paintScale(QPainter &painter, const QRect &rect) const
{
    const QRectF track = trackIn(rect);
    painter.setFont(uiFont(11));
    painter.setPen(colour(&Theme::faint));
    for (int step = 0; step <= gridSteps; ++step) {
        const Milliseconds time = step * gridStep();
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
