#include "ui/activity/ActivityPanel.h"

#include "ui/activity/CallDetails.h"
#include "ui/activity/JobList.h"
#include "ui/activity/TimelineDelegate.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QListView>
#include <QScrollBar>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

/// Shows the time axis above the timeline.
class Scale : public QWidget
{
public:
    Scale(const TimelineDelegate *delegate, const QListView *list)
        : m_delegate(delegate)
        , m_list(list)
    {
        setFixedHeight(TimelineDelegate::rowHeight);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        m_delegate->paintScale(painter, {0, 0, m_list->viewport()->width(), height()});
    }

private:
    const TimelineDelegate *m_delegate;
    const QListView *m_list;
};

} // namespace

ActivityPanel::ActivityPanel(QWidget *parent)
    : QWidget(parent)
    , m_title(new SpanLabel)
    , m_jobs(new JobList)
    , m_list(new QListView)
    , m_delegate(new TimelineDelegate(m_model, m_list))
    , m_scale(new Scale(m_delegate, m_list))
    , m_empty(
          new TextLabel(tr("Requests and tool calls appear here as they run."), uiFont(12), &Theme::faint))
    , m_legend(new SpanLabel)
    , m_details(new CallDetails)
{
    m_list->setObjectName(u"activity"_s);
    m_list->setAccessibleName(tr("Activity"));
    m_list->setModel(&m_model);
    m_list->setItemDelegate(m_delegate);
    m_list->setUniformItemSizes(true);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->setMinimumHeight(2 * TimelineDelegate::rowHeight);
    m_empty->setAlignment(Qt::AlignCenter);
    m_legend->setObjectName(u"legend"_s);
    m_legend->setContentsMargins(16, 4, 16, 8);
    m_empty->setMargin(16);

    QVBoxLayout *layout = column(this);
    addBar(layout, 40, Qt::BottomEdge)->addWidget(m_title);
    layout->addWidget(m_jobs);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_scale);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_legend);
    layout->addWidget(m_details, 1);

    m_tick.setInterval(100ms);
    connect(&m_tick, &QTimer::timeout, this, &ActivityPanel::refreshTimes);
    QScrollBar *bar = m_list->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this,
            [this, bar] { m_follows = bar->sliderPosition() == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, &ActivityPanel::restoreScrollPosition,
            Qt::QueuedConnection);
    connect(&m_model, &ActivityModel::modelReset, this, [this] { m_follows = true; });
    connect(m_jobs, &JobList::logRequested, this, &ActivityPanel::jobLogRequested);
    connect(m_details, &CallDetails::outputRequested, this, &ActivityPanel::outputRequested);
    connect(m_jobs, &JobList::stopRequested, this, &ActivityPanel::jobStopRequested);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ActivityPanel::refreshDetails);
    connect(m_details, &CallDetails::closeRequested, this, [this] {
        m_closedCallId = m_shownCallId;
        m_list->clearSelection();
        refreshDetails();
    });
}

void ActivityPanel::apply(const Event &event)
{
    if (const auto *background = event.as<JobsChanged>())
        m_jobs->present(background->jobs);
    if (event.as<Delta>())
        return;
    m_model.apply(event);
    refresh();
}

void ActivityPanel::focus()
{
    if (m_list->isVisible())
        m_list->setFocus(Qt::TabFocusReason);
}

void ActivityPanel::resizeEvent(QResizeEvent *)
{
    refresh();
}

void ActivityPanel::showEvent(QShowEvent *)
{
    refresh();
}

void ActivityPanel::restoreScrollPosition()
{
    if (m_list->selectionModel()->hasSelection())
        m_list->scrollTo(m_list->currentIndex());
    else if (m_follows)
        m_list->scrollToBottom();
}

void ActivityPanel::refresh()
{
    if (!isVisible())
        return;
    const bool isEmpty = m_model.rowCount() == 0;
    m_empty->setVisible(isEmpty);
    m_scale->setVisible(!isEmpty);
    m_list->setVisible(!isEmpty);
    const int reads = m_model.overlappingReads();
    const TextSpans legend = m_delegate->legend();
    const TextSpans note{
        {tr("%n read(s) ran while the model streamed", nullptr, reads), uiFont(11), &Theme::faint, 12}};
    const bool hasRoom = widthOf(legend + note) <= rect().marginsRemoved(m_legend->contentsMargins()).width();
    m_legend->setSpans(legend, reads > 0 && hasRoom ? note : TextSpans());
    refreshTimes();
    refreshDetails();
}

void ActivityPanel::refreshTimes()
{
    if (!isVisible() || !m_model.hasRunningEntry())
        m_tick.stop();
    else if (!m_tick.isActive())
        m_tick.start();

    const TextSpan name{tr("Activity"), uiFont(13, QFont::DemiBold)};
    if (m_model.rowCount() == 0)
        m_title->setSpans({name});
    else
        m_title->setSpans(
            {name, TextSpan::hint(tr("This turn · %n tool call(s)", nullptr, m_model.toolCalls()))},
            {{durationText(m_model.length(SystemClock().now())), uiFont(12), &Theme::muted}});
    m_scale->update();
    m_list->viewport()->update();
}

void ActivityPanel::refreshDetails()
{
    int row = m_list->selectionModel()->selectedRows().value(0).row();
    for (int index = m_model.rowCount() - 1; row < 0 && index >= 0; --index) {
        const ToolStatus &status = m_model.entry(index).status;
        if (status.call.kind == ToolKind::Command && status.stage == ToolStatus::Stage::Running
            && !status.output.isEmpty() && status.call.callId != m_closedCallId)
            row = index;
    }
    const ToolStatus status = row < 0 ? ToolStatus() : m_model.entry(row).status;
    m_shownCallId = status.call.callId;
    m_details->present(status);
    m_legend->setVisible(m_model.rowCount() > 0 && m_details->isHidden());
}

} // namespace systole
