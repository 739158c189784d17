#include "ui/activity/JobList.h"

#include "ui/theme/Button.h"

#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int rowHeight = 30;
constexpr qsizetype maxVisibleJobs = 3;

} // namespace

JobList::JobList(QWidget *parent)
    : Surface(&Theme::bg, Qt::BottomEdge, parent)
    , m_scroll(new QScrollArea)
    , m_lines(column(new QWidget))
{
    setObjectName(u"jobs"_s);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setWidget(m_lines->parentWidget());
    column(this, {0, 2, 0, 3})->addWidget(m_scroll);
    hide();
}

void JobList::present(const QList<BackgroundJob> &jobs)
{
    clear(*m_lines);
    for (const BackgroundJob &job : jobs)
        m_lines->addWidget(makeLine(job));
    m_scroll->setFixedHeight(rowHeight * std::min(jobs.size(), maxVisibleJobs));
    setVisible(!jobs.isEmpty());
}

QWidget *JobList::makeLine(const BackgroundJob &job)
{
    auto *label = new RunLabel({Run::of({u"spinner"_s, &Theme::accent}),
                                {tr("Job"), uiFont(12), &Theme::muted},
                                {job.command, codeFont()}});
    label->setToolTip(plainToolTip(job.command));
    auto *stop = new Button(tr("Stop"));
    stop->setObjectName(u"stopJob"_s);
    stop->setAccessibleDescription(job.command);
    stop->setHeight(24);
    stop->setLeadingIcon({u"stop"_s, &Theme::red, 12});
    connect(stop, &Button::clicked, this, [this, id = job.id] { emit stopRequested(id); });

    auto *line = new QWidget;
    line->setFixedHeight(rowHeight);
    QHBoxLayout *layout = row(line, {16, 0, 16, 0}, 8);
    layout->addWidget(label, 1);
    layout->addWidget(stop);
    return line;
}

} // namespace systole
