#include "ui/jobs/JobTree.h"

#include "ui/jobs/JobText.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxJobsInView = 3;

TextSpan stateSpanOf(const JobStatus &job)
{
    const auto span = [](const QString &text, ColourRole tone) {
        return TextSpan{text, uiFont(11), tone, 4};
    };
    if (job.isRunning())
        return span(JobText::phase(job.lastRun->phase), &Theme::accent);
    if (!job.problem.isEmpty())
        return span(JobTree::tr("Cannot run"), &Theme::red);
    if (job.lastRun && job.lastRun->phase != JobState::Phase::Done)
        return span(JobText::phase(job.lastRun->phase),
                    job.lastRun->phase == JobState::Phase::Failed ? &Theme::red : &Theme::amber);
    if (!job.waitingDrafts.isEmpty())
        return span(JobTree::tr("%n draft(s) to review", nullptr, job.waitingDrafts.size()), &Theme::amber);
    return span(job.lastRun ? JobText::phase(job.lastRun->phase) : JobTree::tr("Ready"), &Theme::faint);
}

} // namespace

JobTree::JobTree(QWidget *parent)
    : QTreeWidget(parent)
    , m_heading(new QTreeWidgetItem(this, {tr("Jobs")}))
{
    setObjectName(u"jobTree"_s);
    setAccessibleName(tr("Jobs"));
    setUpForSpanDelegate(*this);
    setItemDelegate(new SpanDelegate(28, [this](const QModelIndex &index) { return describe(index); }, this));
    setSelectionMode(NoSelection);
    m_heading->setExpanded(true);
    hide();
    const auto pick = [this](QTreeWidgetItem *item) {
        if (item != m_heading)
            emit picked(m_jobs.at(m_heading->indexOfChild(item)).name);
    };
    connect(this, &QTreeWidget::itemActivated, this, pick);
    connect(this, &QTreeWidget::itemClicked, this, [pick](QTreeWidgetItem *item) {
        item->setExpanded(!item->isExpanded());
        pick(item);
    });
    connect(this, &QTreeWidget::itemExpanded, this, &JobTree::fitHeight);
    connect(this, &QTreeWidget::itemCollapsed, this, &JobTree::fitHeight);
}

void JobTree::present(const QList<JobStatus> &jobs)
{
    while (m_heading->childCount() > jobs.size())
        delete m_heading->child(0);
    m_jobs = jobs;
    for (int index = 0; index < jobs.size(); ++index) {
        QTreeWidgetItem *item =
            index < m_heading->childCount() ? m_heading->child(index) : new QTreeWidgetItem(m_heading);
        item->setText(0, jobs[index].title);
        item->setData(0, Qt::AccessibleDescriptionRole, stateSpanOf(jobs[index]).text);
    }
    setVisible(!jobs.isEmpty());
    fitHeight();
    viewport()->update();
}

void JobTree::paintEvent(QPaintEvent *event)
{
    QTreeWidget::paintEvent(event);
    QPainter(viewport()).fillRect(0, 0, width(), 1, colour(&Theme::border));
}

SpanDelegate::Content JobTree::describe(const QModelIndex &index) const
{
    if (!index.parent().isValid())
        return {.left = {{index.data().toString(), uiFont(12, QFont::DemiBold), &Theme::muted}},
                .right = {TextSpan::hint(QString::number(m_jobs.size()))},
                .indent = SpanDelegate::chevronRoom + 2,
                .chevronIndent = 0,
                .spaceAbove = 8};
    const JobStatus job = m_jobs.value(index.row());
    TextSpans state{{.minWidth = 14}};
    if (const QString schedule = JobText::schedule(job); !schedule.isEmpty())
        state.append({schedule + u" ·"_s, uiFont(11), &Theme::faint});
    state.append(stateSpanOf(job));
    state[1].gap = 8;
    return {.left = {TextSpan::of(job.isRunning() ? Icon{u"spinner"_s, &Theme::accent}
                                                  : Icon{u"clock"_s, &Theme::faint}),
                     {job.title}},
            .secondLine = state};
}

void JobTree::fitHeight()
{
    const int rows = m_heading->isExpanded() ? std::min(m_heading->childCount(), maxJobsInView) : 0;
    setFixedHeight(indexRowSizeHint(indexFromItem(m_heading))
                   + (rows > 0 ? rows * indexRowSizeHint(indexFromItem(m_heading->child(0))) : 0) + 8);
}

} // namespace systole
