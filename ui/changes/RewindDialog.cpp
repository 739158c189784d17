#include "ui/changes/RewindDialog.h"

#include "ui/changes/RewindFiles.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/SpanDelegate.h"

#include <QCheckBox>
#include <QListWidget>

using namespace Qt::StringLiterals;

namespace systole {

RewindDialog::RewindDialog(SessionConnection &session, const QList<RewindPoint> &points,
                           const QString &pointId, const QString &root, Highlighter &highlighter,
                           QWidget *parent)
    : FramedDialog(parent)
    , m_session(session)
    , m_points(points.rbegin(), points.rend())
    , m_list(new QListWidget)
    , m_files(new RewindFiles(root, highlighter))
    , m_scope(new SegmentSwitch(32))
    , m_withJobs(new QCheckBox(tr("Also undo changes that may not be this session's")))
    , m_outcome(new TextLabel({}, uiFont(12)))
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
    , m_rewind(makeApproveButton())
{
    const Frame frame =
        makeFrame(tr("Rewind"), {u"rewind"_s, &Theme::accent, 16}, tr("A rewind can be undone in turn"));
    auto *box = new Surface(nullptr, &Theme::border, 6);
    QHBoxLayout *columns = row(box, {1, 1, 1, 1});
    columns->addWidget(makePointList());
    columns->addWidget(m_files, 1);
    frame.body->addWidget(box, 1);
    m_outcome->setObjectName(u"outcome"_s);
    frame.body->addWidget(m_withJobs);
    m_withJobs->hide();
    frame.body->addWidget(m_outcome);
    frame.body->addWidget(m_problem);
    m_problem->setObjectName(u"problem"_s);
    m_problem->hide();

    m_rewind->setText(tr("Rewind"));
    addCloseButton(frame, tr("Cancel"));
    frame.footer->addStretch();
    m_scope->add(Both, tr("Files and conversation"), u"both"_s);
    m_scope->add(FilesOnly, tr("Files"), u"filesOnly"_s);
    m_scope->add(ConversationOnly, tr("Conversation"), u"conversationOnly"_s);
    frame.footer->addWidget(m_scope);
    frame.footer->addWidget(m_rewind);
    resizeWithinScreen({1080, 700});

    connect(m_rewind, &Button::clicked, this, &RewindDialog::rewind);
    connect(m_list, &QListWidget::currentRowChanged, this, &RewindDialog::loadPlan);
    connect(m_files, &RewindFiles::selectionChanged, this, &RewindDialog::refresh);
    connect(m_scope, &SegmentSwitch::picked, this, [this] {
        m_pickedScope = m_scope->value<Scope>();
        refresh();
    });
    connect(m_withJobs, &QCheckBox::toggled, this, &RewindDialog::loadPlan);
    const auto wanted = std::ranges::find(m_points, pointId, &RewindPoint::id);
    m_list->setCurrentRow(wanted == m_points.end() ? 0 : wanted - m_points.begin());
    m_list->setFocus();
}

void RewindDialog::reject()
{
    if (!m_isRewinding)
        FramedDialog::reject();
}

QWidget *RewindDialog::makePointList()
{
    m_list->setObjectName(u"points"_s);
    m_list->setAccessibleName(tr("Go back to just before"));
    for (const RewindPoint &point : std::as_const(m_points))
        m_list->addItem(!point.rewind                    ? point.prompt.text.left(200).simplified()
                            : point.rewind->appliesDraft ? tr("Applying the draft")
                                                         : tr("The rewind"));
    m_list->setItemDelegate(new SpanDelegate(
        28,
        [this](const QModelIndex &index) {
            const RewindPoint &point = m_points.at(index.row());
            const QDateTime time = QDateTime::fromMSecsSinceEpoch(point.time.count());
            return SpanDelegate::Content{
                .left = {TextSpan::of({point.rewind ? u"rewind"_s : u"chat"_s}), {index.data().toString()}},
                .right = {TextSpan::hint(timeOrDateText(time))}};
        },
        m_list));

    auto *surface = new Surface(&Theme::panel, Qt::RightEdge);
    surface->setFixedWidth(300);
    QVBoxLayout *layout = column(surface, {0, 0, 1, 0}, 4);
    addBar(layout, 36, Qt::BottomEdge, &Theme::panel)
        ->addWidget(new SpanLabel({{m_list->accessibleName(), uiFont(12, QFont::DemiBold)}}));
    layout->addWidget(m_list, 1);
    return surface;
}

const RewindPoint &RewindDialog::point() const
{
    return m_points.at(std::max(0, m_list->currentRow()));
}

void RewindDialog::loadPlan()
{
    std::exchange(m_loading, {}).request_stop();
    m_isWaiting = true;
    // When the point undoes a rewind, the scope defaults to the scope of that rewind.
    const std::optional<Rewind> &undone = point().rewind;
    m_scope->setValue(!undone                     ? m_pickedScope
                          : !undone->conversation ? FilesOnly
                          : undone->files > 0     ? Both
                                                  : ConversationOnly);
    m_files->presentMessage(tr("Comparing the files…"));

    whenFinished(m_session.send(request::PlanRewind{point().id, m_withJobs->isChecked()}), this,
                 m_loading.get_token(), [this](const Result<RewindPlan> &plan) {
                     m_isWaiting = false;
                     m_withJobs->setVisible(plan && plan->jobsChangedFiles);
                     if (plan)
                         m_files->present(*plan);
                     else
                         m_files->presentMessage(plan.error().message);
                 });
}

void RewindDialog::refresh()
{
    const bool conversation = m_scope->value<Scope>() != FilesOnly;
    const int files = m_scope->value<Scope>() == ConversationOnly ? 0 : m_files->selectedCount();
    m_files->setEnabled(m_scope->value<Scope>() != ConversationOnly);
    const QString ofConversation = !conversation ? tr("The conversation stays as it is.")
        : point().rewind
        ? tr("The conversation returns to where it stood then.")
        : tr("That message returns to the composer, and all after it leaves the conversation.");
    m_outcome->setText(
        (files > 0 ? tr("%n file(s) will change.", nullptr, files) : tr("No file will change.")) + u' '
        + ofConversation);
    if (m_isRewinding)
        m_outcome->setText(tr("Rewinding…"));
    setApprovable(!m_isWaiting && !m_isRewinding && (conversation || files > 0));
}

void RewindDialog::rewind()
{
    const auto scope = m_scope->value<Scope>();
    request::RewindTo wanted{.pointId = point().id, .conversation = scope != FilesOnly};
    if (scope != ConversationOnly) {
        wanted.planId = m_files->plan().id;
        wanted.selected = m_files->selection();
    }
    m_isRewinding = true;
    m_list->setEnabled(false);
    refresh();
    whenFinished(m_session.send(wanted), this, [this](const Result<Done> &done) {
        m_isRewinding = false;
        if (done) {
            accept();
            return;
        }
        // Most likely a file has changed since the preview. The reloaded preview shows the difference.
        m_problem->setText(tr("Nothing was rewound. %1").arg(done.error().message));
        m_problem->show();
        m_list->setEnabled(true);
        loadPlan();
    });
}

} // namespace systole
