#include "ui/activity/JobList.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/LineList.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int rowHeight = 30;
constexpr int maxVisibleJobs = 3;

} // namespace

JobList::JobList(QWidget *parent)
    : Surface(&Theme::bg, Qt::BottomEdge, parent)
    , m_lines(new LineList(rowHeight, maxVisibleJobs))
{
    setObjectName(u"jobs"_s);
    column(this, {0, 2, 0, 3})->addWidget(m_lines);
    hide();
}

void JobList::present(const QList<BackgroundJob> &jobs)
{
    QList<QWidget *> lines;
    for (const BackgroundJob &job : jobs)
        lines.append(makeLine(job));
    m_lines->setLines(lines);
    setVisible(!jobs.isEmpty());
}

QWidget *JobList::makeLine(const BackgroundJob &job)
{
    auto *label = new SpanLabel({TextSpan::of({u"spinner"_s, &Theme::accent}),
                                 {job.isSubagent ? tr("Agent") : tr("Job"), uiFont(12), &Theme::muted},
                                 {job.command, job.isSubagent ? uiFont(12) : codeFont()}});
    label->setToolTip(plainToolTip(job.command));
    auto *stop = new Button(tr("Stop"));
    stop->setObjectName(u"stopJob"_s);
    stop->setAccessibleDescription(job.command);
    stop->setHeight(24);
    stop->setLeadingIcon({u"stop"_s, &Theme::red, 12});
    connect(stop, &Button::clicked, this, [this, id = job.id] { emit stopRequested(id); });

    auto *line = new QWidget;
    QHBoxLayout *layout = row(line, {16, 0, 16, 0}, 8);
    layout->addWidget(label, 1);
    if (!job.isSubagent) {
        auto *log = new Button(tr("Log"));
        log->setObjectName(u"showLog"_s);
        log->setAccessibleDescription(job.command);
        log->setHeight(24);
        connect(log, &Button::clicked, this, [this, id = job.id] { emit logRequested(id); });
        layout->addWidget(log);
    }
    layout->addWidget(stop);
    return line;
}

} // namespace systole
