#include "ui/window/SessionView.h"

#include "core/base/Overloaded.h"
#include "core/process/UserEditor.h"
#include "ui/activity/ActivityPanel.h"
#include "ui/chat/ChatLayout.h"
#include "ui/chat/ChatView.h"
#include "ui/composer/Composer.h"
#include "ui/composer/StatusLines.h"
#include "ui/review/AttentionBar.h"
#include "ui/review/ChangesPanel.h"
#include "ui/review/CommandDialog.h"
#include "ui/review/PlanDialog.h"
#include "ui/review/QuestionDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/review/RewindDialog.h"
#include "ui/settings/TrustDialog.h"
#include "ui/theme/Button.h"

#include <QApplication>
#include <QSplitter>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QSplitter *split(Qt::Orientation orientation, QWidget *first, QWidget *second, const QList<int> &sizes)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes(sizes);
    return splitter;
}

QStringList promptsIn(const QList<ChatRow> &rows)
{
    QStringList prompts;
    for (const ChatRow &row : rows) {
        if (const auto *prompt = std::get_if<PromptRow>(&row))
            prompts.append(prompt->text);
    }
    return prompts;
}

} // namespace

SessionView::SessionView(std::unique_ptr<QueryEngine> engine, const Project &project,
                         Highlighter &highlighter, QWidget *parent)
    : QWidget(parent)
    , m_engine(std::move(engine))
    , m_highlighter(highlighter)
    , m_status{.root = project.root}
    , m_heading(new RunLabel)
    , m_chatView(new ChatView(m_chat, highlighter))
    , m_retryLine(new RetryLine)
    , m_sideWorkLine(new SideWorkLine)
    , m_queueLine(new QueueLine)
    , m_attentionBar(new AttentionBar)
    , m_composer(new Composer(project.policy.mode, project.settings.model,
                              [this] { return m_engine->projectFiles(); }))
    , m_changes(new ChangesPanel(project.root, highlighter))
    , m_activity(new ActivityPanel)
{
    m_panels = split(Qt::Vertical, m_changes, m_activity, {5220, 3180});
    m_panels->setMinimumWidth(300);
    row(this)->addWidget(split(Qt::Horizontal, makeChatColumn(), m_panels, {7360, 4560}));
    setFocusProxy(m_composer);
    connectControls();
    refreshStatus();
}

QWidget *SessionView::makeChatColumn()
{
    auto *toggle = new Button({}, Button::Look::Flat);
    toggle->setLeadingIcon({u"panel"_s, &Theme::muted, 16});
    toggle->setAccessibleName(tr("Show or hide Changes and Activity"));
    toggle->setToolTip(toggle->accessibleName());
    connect(toggle, &Button::clicked, this, &SessionView::togglePanels);

    auto *below = new QWidget;
    below->setMaximumWidth(maxChatWidth);
    QVBoxLayout *belowLayout = column(below, {}, 8);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_sideWorkLine, m_retryLine, m_queueLine,
                                                            m_attentionBar, m_composer})
        belowLayout->addWidget(widget);
    QHBoxLayout *centred = row(nullptr, {24, 4, 24, 16});
    centred->addStretch();
    centred->addWidget(below, 1);
    centred->addStretch();

    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget);
    QHBoxLayout *header = addBar(layout, 40, Qt::BottomEdge);
    header->setContentsMargins(24, 0, 18, 0);
    header->addWidget(m_heading, 1);
    header->addWidget(toggle);
    layout->addWidget(m_chatView, 1);
    layout->addLayout(centred);
    return widget;
}

void SessionView::connectControls()
{
    QueryEngine *engine = m_engine.get();
    connect(engine, &QueryEngine::happened, this, &SessionView::handle);
    connect(m_composer, &Composer::submitted, this, [this] { submit(Delivery::Queued); });
    connect(m_composer, &Composer::stopRequested, engine, &QueryEngine::stop);
    connect(m_composer, &Composer::modePicked, engine, &QueryEngine::setMode);
    connect(m_composer, &Composer::modelPicked, engine, &QueryEngine::setModel);
    connect(m_retryLine, &RetryLine::retryRequested, engine, &QueryEngine::retryNow);
    connect(m_queueLine, &QueueLine::sendNowRequested, engine, &QueryEngine::sendQueuedNow);
    connect(m_attentionBar, &AttentionBar::clicked, this, &SessionView::showDialog);
    connect(m_changes, &ChangesPanel::reviewRequested, this, &SessionView::showDialog);
    connect(m_changes, &ChangesPanel::revertRequested, engine, &QueryEngine::revert);
    connect(m_changes, &ChangesPanel::openRequested, this, &SessionView::openLine);
    connect(m_chatView, &ChatView::capRaiseRequested, engine, &QueryEngine::raiseCapAndGoOn);
    connect(m_chatView, &ChatView::rewindRequested, this, &SessionView::openRewind);
    connect(m_chatView, &ChatView::keyChangeRequested, this, &SessionView::keyChangeRequested);
}

void SessionView::closeSession(const QString &reason)
{
    m_engine->disconnect(this);
    connect(m_engine.get(), &QueryEngine::closed, this, &QObject::deleteLater);
    m_engine->close(reason);
}

QPoint SessionView::menuAnchor() const
{
    return m_composer->mapToGlobal(QPoint());
}

void SessionView::sendNow()
{
    if (m_composer->hasDraft())
        submit(Delivery::Now);
    else
        m_engine->sendQueuedNow();
}

void SessionView::openRewind(const QString &pointId)
{
    if (m_status.isBusy()) {
        warn(tr("The model is working. Stop it first, or wait."));
        return;
    }
    whenFinished(m_engine->rewindPoints(), this, [this, pointId](const QList<RewindPoint> &points) {
        if (points.isEmpty()) {
            warn(tr("There is no message to go back to."));
            return;
        }
        auto *dialog = new RewindDialog(*m_engine, points, pointId, m_status.root, m_highlighter, this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, m_chatView, &ChatView::followEnd);
        dialog->open();
    });
}

void SessionView::togglePanels()
{
    m_panels->setVisible(m_panels->isHidden());
}

void SessionView::submit(Delivery delivery)
{
    if (const QString prompt = m_composer->takeText(); !prompt.isEmpty()) {
        m_engine->submit(prompt, delivery);
        m_chatView->followEnd();
    }
}

void SessionView::openLine(const QString &path, int line)
{
    whenFinished(QtConcurrent::run(openInEditor, path, line, m_status.root), this,
                 [this](const Result<void> &opened) {
                     if (!opened)
                         warn(opened.error().message);
                 });
}

void SessionView::handle(const Event &event)
{
    if (m_heldEvents) {
        m_heldEvents->append(event);
        return;
    }
    m_chat.apply(event);
    m_sideWorkLine->apply(event);
    m_changes->apply(event);
    m_activity->apply(event);
    m_retryLine->apply(event);
    m_queueLine->apply(event);
    if (m_status.apply(event))
        refreshStatus();

    std::visit(Overloaded{[this](const ApprovalRequested &requested) { requestDecision(requested.request); },
                          [this](const ReviewRevised &revised) { reviseReview(revised); },
                          [this](const ApprovalClosed &) { closeDecision(); },
                          [this](const PromptsReturned &returned) { m_composer->restore(returned.prompts); },
                          [this](const CommandAnswered &answer) {
                              // What follows the command's name may have taken a while to write.
                              if (answer.kind == CommandAnswered::Kind::Error
                                  && answer.command.trimmed().contains(u' '))
                                  m_composer->restore({answer.command});
                          },
                          [this](const ModelChanged &model) { m_composer->setModel(model.id); },
                          [this](const ModeChanged &changed) { m_composer->setMode(changed.mode); },
                          [this](const TrustChecked &checked) {
                              m_trust = checked.trust;
                              refreshAttention();
                          },
                          [this](const HistoryLoaded &history) { loadHistory(history); },
                          [this](const OtherSessionWanted &wish) { emit otherSessionWanted(wish); },
                          [this](const DialogWanted &dialog) {
                              if (dialog == DialogWanted::Rewind)
                                  openRewind();
                              else
                                  emit settingsRequested();
                          },
                          [](const auto &) {}},
               event.data);
}

void SessionView::loadHistory(const HistoryLoaded &history)
{
    m_heldEvents.emplace();
    for (auto event = history.events->begin(); event != history.events->end() && m_status.title.isEmpty();
         ++event)
        m_status.apply(*event);
    refreshStatus();
    whenFinished(QtConcurrent::run(ChatModel::rowsFor, *history.events), this,
                 [this](const QList<ChatRow> &rows) {
                     m_chat.showHistory(rows);
                     m_composer->setHistory(promptsIn(rows));
                     const QList<Event> held = *std::exchange(m_heldEvents, std::nullopt);
                     for (const Event &event : held)
                         handle(event);
                 });
}

void SessionView::refreshStatus()
{
    m_heading->setRuns({{m_status.projectName(), uiFont(), &Theme::faint},
                        {u"/"_s, uiFont(), &Theme::faint},
                        {m_status.shownTitle(), uiFont(13, QFont::DemiBold)}});
    m_composer->setWorking(m_status.isBusy());
    emit statusChanged();
}

void SessionView::requestDecision(const ApprovalRequest &request)
{
    m_request = request;
    refreshAttention();

    // The user may be typing here, in another dialog, or in another program.
    const bool userIsWatching = isVisible()
        && (QApplication::activeWindow() == window() || !m_justDecided.hasExpired())
        && !QApplication::activePopupWidget();
    if (userIsWatching && !m_composer->isInUse())
        showDialog();
    else
        QApplication::alert(window());
}

void SessionView::openDecision()
{
    showDialog();
    if (m_dialog)
        m_dialog->arm();
}

void SessionView::showDialog()
{
    if (!m_request) {
        askForTrust();
        return;
    }
    if (!m_dialog) {
        m_dialog.reset(makeDialog(*m_request));
        connect(m_dialog.get(), &DecisionDialog::decided, this, [this](const Decision &decision) {
            m_justDecided.setRemainingTime(std::chrono::milliseconds(300));
            m_engine->decide(decision);
            closeDecision();
        });
    }
    m_dialog->show();
    m_dialog->raise();
    m_dialog->activateWindow();
}

void SessionView::askForTrust()
{
    if (m_trust.state != FolderTrust::State::Undecided)
        return;
    auto *dialog = new TrustDialog(m_status.root, m_trust.grants, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &TrustDialog::answered, this,
            [this, grants = m_trust.grants](bool trusted) { emit trustAnswered(grants, trusted); });
    dialog->open();
}

void SessionView::refreshAttention()
{
    if (m_request)
        m_attentionBar->present(*m_request);
    else if (waitsForUser())
        m_attentionBar->present(u"lock"_s, tr("This folder asks for your trust"),
                                TrustDialog::summaryOf(m_trust.grants));
    else
        m_attentionBar->hide();
    emit statusChanged();
}

void SessionView::reviseReview(const ReviewRevised &revised)
{
    if (!m_request || m_request->id != revised.requestId)
        return;
    m_request->subject = revised.review;
    refreshAttention();
    if (auto *dialog = qobject_cast<ReviewDialog *>(m_dialog.get()))
        dialog->revise(revised.review);
}

void SessionView::closeDecision()
{
    m_request.reset();
    refreshAttention();
    if (const auto dialog = std::exchange(m_dialog, nullptr)) {
        const bool hadKeyboard = QApplication::activeWindow() == dialog.get();
        dialog->hide();
        if (hadKeyboard)
            activateWindow();
    }
}

DecisionDialog *SessionView::makeDialog(const ApprovalRequest &request)
{
    const QString title = m_status.shownTitle();
    return std::visit(
        Overloaded{[&](const ReviewRequest &review) -> DecisionDialog * {
                       auto *dialog =
                           new ReviewDialog(request.id, review, m_status.root, title, m_highlighter, this);
                       dialog->setDiffStyle(m_diffStyle);
                       connect(dialog, &ReviewDialog::diffStyleChanged, this,
                               [this](DiffStyle style) { m_diffStyle = style; });
                       return dialog;
                   },
                   [&](const CommandRequest &command) -> DecisionDialog * {
                       return new CommandDialog(request.id, command, title, m_highlighter, this);
                   },
                   [&](const ReadRequest &read) -> DecisionDialog * {
                       return new CommandDialog(request.id, read, title, this);
                   },
                   [&](const PlanRequest &plan) -> DecisionDialog * {
                       return new PlanDialog(request.id, plan, title, m_highlighter, this);
                   },
                   [&](const QuestionRequest &asked) -> DecisionDialog * {
                       return new QuestionDialog(request.id, asked, title, this);
                   }},
        request.subject);
}

} // namespace systole
