#include "ui/activity/ActivityPanel.h"

#include "ui/activity/TimelineDelegate.h"
#include "ui/theme/Widgets.h"

#include <QListView>
#include <QPlainTextEdit>
#include <QScrollBar>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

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
        if (m_list->model()->rowCount() > 0)
            m_delegate->paintScale(painter, {0, 0, m_list->viewport()->width(), height()});
    }

private:
    const TimelineDelegate *m_delegate;
    const QListView *m_list;
};

bool isAtEnd(const QScrollBar *bar)
{
    return bar->value() == bar->maximum();
}

} // namespace

ActivityPanel::ActivityPanel(QWidget *parent)
    : QWidget(parent)
    , m_title(new RunLabel)
    , m_list(new QListView)
    , m_output(new QPlainTextEdit)
{
    auto *delegate = new TimelineDelegate(m_model, m_list);
    m_scale = new Scale(delegate, m_list);
    m_list->setObjectName(u"activity"_s);
    m_list->setAccessibleName(tr("Activity"));
    m_list->setModel(&m_model);
    m_list->setItemDelegate(delegate);
    m_list->setUniformItemSizes(true);
    m_output->setObjectName(u"activityOutput"_s);
    m_output->setAccessibleName(tr("Output"));
    m_output->setReadOnly(true);
    m_output->setFont(codeFont(11));
    m_output->setWordWrapMode(QTextOption::WrapAnywhere);

    auto *outputArea = new Surface(&Theme::panel, Qt::TopEdge);
    column(outputArea, {12, 4, 0, 0})->addWidget(m_output);
    outputArea->hide();
    QVBoxLayout *layout = column(this);
    addBar(layout, 40, Qt::BottomEdge)->addWidget(m_title);
    layout->addWidget(m_scale);
    layout->addWidget(m_list, 3);
    layout->addWidget(outputArea, 2);

    m_tick.setInterval(100ms);
    connect(&m_tick, &QTimer::timeout, this, &ActivityPanel::refreshTimes);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ActivityPanel::refreshOutput);
    refreshTimes();
}

void ActivityPanel::apply(const Event &event)
{
    if (event.as<Delta>())
        return;
    const bool follows = isAtEnd(m_list->verticalScrollBar());
    m_model.apply(event);
    if (follows)
        m_list->scrollToBottom();
    if (!m_model.hasRunningEntry())
        m_tick.stop();
    else if (!m_tick.isActive())
        m_tick.start();
    refreshTimes();
    refreshOutput();
}

void ActivityPanel::refreshTimes()
{
    const Run name{tr("Activity"), uiFont(13, QFont::DemiBold)};
    if (m_model.rowCount() == 0)
        m_title->setRuns({name});
    else
        m_title->setRuns({name, Run::hint(tr("This turn · %n tool call(s)", nullptr, m_model.toolCalls()))},
                         {{durationText(m_model.length(SystemClock().now())), uiFont(12), &Theme::muted}});
    m_scale->update();
    m_list->viewport()->update();
}

void ActivityPanel::refreshOutput()
{
    int row = m_list->selectionModel()->selectedRows().value(0).row();
    for (int index = m_model.rowCount() - 1; row < 0 && index >= 0; --index) {
        const ToolStatus &status = m_model.entry(index).status;
        if (status.call.kind == ToolKind::Command && status.stage == ToolStatus::Stage::Running)
            row = index;
    }
    const ToolStatus status = row < 0 ? ToolStatus() : m_model.entry(row).status;
    if (std::exchange(m_shownOutput, status.output) == status.output)
        return;

    QScrollBar *bar = m_output->verticalScrollBar();
    m_output->parentWidget()->setVisible(!status.output.isEmpty());
    m_output->setPlainText(withInvisiblesShown(status.output.trimmed()));
    if (status.call.kind == ToolKind::Command)
        bar->setValue(bar->maximum());
}

} // namespace systole
