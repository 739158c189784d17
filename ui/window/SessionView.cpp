#include "ui/window/SessionView.h"

#include "core/base/Addresses.h"
#include "core/base/Overloaded.h"
#include "ui/activity/ActivityPanel.h"
#include "ui/approvals/ApprovalBar.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/chat/ChatLayout.h"
#include "ui/chat/ChatView.h"
#include "ui/chat/FindBar.h"
#include "ui/composer/BackgroundStatusLine.h"
#include "ui/composer/Composer.h"
#include "ui/composer/ModelPicker.h"
#include "ui/composer/QueueList.h"
#include "ui/composer/RetryLine.h"
#include "ui/remote/LinkLine.h"
#include "ui/review/ReviewDock.h"
#include "ui/widgets/Browser.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns a splitter that saves its position to `state` whenever the user moves the handle.
QSplitter *split(Qt::Orientation orientation, QWidget *first, QWidget *second, const QList<int> &sizes,
                 QByteArray &state)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    if (second)
        splitter->addWidget(second);
    splitter->setSizes(sizes);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, &state] { state = splitter->saveState(); });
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

SessionView::SessionView(std::unique_ptr<SessionConnection> session, const SessionInfo &info,
                         const Shared &shared, QWidget *parent)
    : QWidget(parent)
    , m_session(std::move(session))
    , m_shared(shared)
    , m_status{.host = hostOf(info.id), .root = info.root, .title = info.title, .mode = info.mode}
    , m_heading(new SpanLabel)
    , m_chatView(new ChatView(m_chat, shared.highlighter))
    , m_findBar(new FindBar(*m_chatView))
    , m_linkLine(new LinkLine)
    , m_retryLine(new RetryLine)
    , m_sideWorkLine(new BackgroundStatusLine)
    , m_queueList(new QueueList)
    , m_attentionBar(new ApprovalBar)
    , m_attemptsButton(new Button({}))
    , m_chats(new QStackedWidget)
    , m_modelPicker(new ModelPicker(shared.listModels))
    , m_composer(
          new Composer(info.mode, m_modelPicker,
                       {[this] { return mentionables(); }, [this] { return list(request::ListCommands()); }},
                       shared.recentPrompts))
    , m_changes(new ChangesPanel(info.root, shared.highlighter))
    , m_activity(new ActivityPanel)
    , m_panels(split(Qt::Vertical, m_changes, m_activity, {5220, 3180}, shared.layout.panelSplit))
    , m_rows(split(Qt::Vertical, makeChatColumn(), nullptr, {}, shared.layout.terminalSplit))
    , m_columns(split(Qt::Horizontal, m_rows, m_panels, {7360, 4560}, shared.layout.chatSplit))
    , m_reviewDock(new ReviewDock)
    , m_reviewSplit(split(Qt::Horizontal, m_columns, m_reviewDock, {2800, 7200}, shared.layout.reviewSplit))
    , m_sender(*m_session, *m_composer, *m_queueList)
    , m_approvals({*m_session, m_status, shared.highlighter, shared.layout, *m_reviewDock, *this},
                  *m_attentionBar, *m_composer)
    , m_actions({*m_session, m_status, shared.settings, shared.highlighter, *this})
    , m_bottomPanel({*m_session, m_status, shared.highlighter, *m_rows, shared.layout.terminalSplit})
    , m_team({*m_session, info.root, shared.highlighter, shared.listModels, *m_composer, *m_chats,
              *m_attemptsButton})
{
    m_panels->setMinimumWidth(280);
    row(this)->addWidget(m_reviewSplit);
    connectControls();
    connectBottomPanel();
    connectTeam();
    const Settings &settings = info.settings;
    m_status.model = modelOn(settings.chosenProvider(), settings.chosenProvider().model);
    showModel({*m_status.model, settings.effort, settings.providers});
    refreshStatus();
}

QWidget *SessionView::makeChatColumn()
{
    Button *more = Button::withIcon(u"more"_s, tr("More for this session"), u"more"_s);
    Button *terminal = Button::withIcon(u"panel-bottom"_s, tr("Show or hide the terminal, logs and files"),
                                        u"toggleBottomPanel"_s);
    connect(terminal, &Button::clicked, this, [this] { run(SessionCommand::TogglePanel); });
    Button *toggle = Button::withIcon(u"panel"_s, tr("Show or hide Changes and Activity"), u"togglePanels"_s);
    connect(more, &Button::clicked, this,
            [this, more] { emit menuRequested(more->mapToGlobal(more->rect().bottomRight())); });
    connect(toggle, &Button::clicked, this,
            [this] { emit windowCommandTriggered(WindowCommand::TogglePanels); });

    auto *below = new QWidget;
    below->setMaximumWidth(maxChatWidth);
    QVBoxLayout *belowLayout = column(below, {}, 8);
    for (QWidget *widget :
         std::initializer_list<QWidget *>{m_linkLine, m_sideWorkLine, m_retryLine, m_queueList,
                                          m_attemptsButton, m_attentionBar, m_composer})
        belowLayout->addWidget(widget);
    QHBoxLayout *centred = row(nullptr, {24, 4, 24, 16});
    centred->addStretch();
    centred->addWidget(below, 1);
    centred->addStretch();

    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget);
    QHBoxLayout *header = addBar(layout, 40, Qt::BottomEdge);
    header->setContentsMargins(24, 0, 18, 0);
    header->setSpacing(4);
    header->addWidget(m_heading, 1);
    header->addWidget(more);
    header->addWidget(terminal);
    header->addWidget(toggle);
    layout->addWidget(m_chats, 1);
    auto *ownChat = new QWidget;
    QVBoxLayout *ownLayout = column(ownChat);
    ownLayout->addWidget(m_findBar);
    ownLayout->addWidget(m_chatView, 1);
    ownLayout->addLayout(centred);
    m_chats->addWidget(ownChat);
    return widget;
}

void SessionView::connectControls()
{
    connect(m_session.get(), &SessionConnection::eventEmitted, this, &SessionView::handle);
    connect(m_composer, &Composer::stopRequested, this, [this] { send(request::Stop()); });
    connect(m_composer, &Composer::modePicked, this,
            [this](PermissionMode mode) { send(request::SetMode{mode}); });
    connect(m_modelPicker, &ModelPicker::picked, this,
            [this](const ModelName &model) { send(request::SetModel{model}); });
    connect(m_modelPicker, &ModelPicker::effortPicked, this,
            [this](std::optional<Effort> effort) { send(request::SetEffort{effort}); });
    connect(m_modelPicker, &ModelPicker::fastModePicked, this,
            [this](bool isOn) { send(request::SetFastMode{isOn}); });
    connect(&m_sender, &PromptSender::submitted, this, &SessionView::handleSubmitted);
    connect(&m_approvals, &ApprovalPresenter::warned, this, &SessionView::warn);
    connect(&m_sender, &PromptSender::sent, m_chatView, &ChatView::followEnd);
    connect(&m_sender, &PromptSender::warned, this, &SessionView::warn);
    connect(&m_approvals, &ApprovalPresenter::changed, this, &SessionView::statusChanged);
    connect(&m_approvals, &ApprovalPresenter::requestArrived, this, &SessionView::needsUser);
    connect(&m_approvals, &ApprovalPresenter::trustAnswered, this, &SessionView::trustAnswered);
    connect(&m_actions, &SessionActions::rewound, m_chatView, &ChatView::followEnd);
    connect(&m_actions, &SessionActions::viewRequested, &m_bottomPanel, &PanelController::openPlace);
    connect(&m_actions, &SessionActions::warned, this, &SessionView::warn);
    connect(m_linkLine, &LinkLine::remedyRequested, this, &SessionView::reconnectRequested);
    connect(&m_actions, &SessionActions::informed, this, &SessionView::inform);
    connect(&m_approvals.reviews(), &ReviewOpener::informed, this, &SessionView::inform);
    connect(m_reviewDock, &ReviewDock::toggled, this, [this] {
        followLayout();
        if (m_reviewDock->isHidden())
            m_composer->setFocus();
        emit statusChanged();
    });
    connect(m_retryLine, &RetryLine::retryRequested, this, [this] { send(request::RetryNow()); });
    connect(m_activity, &ActivityPanel::jobStopRequested, this,
            [this](const QString &id) { send(request::StopJob{id}); });
    connect(m_changes, &ChangesPanel::reviewRequested, &m_approvals, &ApprovalPresenter::showDialog);
    connect(m_changes, &ChangesPanel::revertRequested, this,
            [this](const request::RevertHunk &wanted) { send(wanted, tr("Nothing was reverted. %1")); });
    connect(m_changes, &ChangesPanel::openRequested, &m_actions, &SessionActions::openLine);
    connect(m_findBar, &FindBar::closed, m_composer, qOverload<>(&QWidget::setFocus));
    connect(m_chatView, &ChatView::capRaiseRequested, this, [this] { send(request::RaiseSpendingCap()); });
    connect(m_chatView, &ChatView::rewindRequested, &m_actions, &SessionActions::openRewind);
    connect(m_chatView, &ChatView::editRequested, this, &SessionView::editEarlier);
    connect(m_chatView, &ChatView::scrolled, this, &SessionView::scrolled);
    const auto openProviders = [this] { emit windowCommandTriggered(WindowCommand::Providers); };
    connect(m_chatView, &ChatView::keyChangeRequested, this, openProviders);
    connect(m_modelPicker, &ModelPicker::providersRequested, this, openProviders);
}

void SessionView::connectBottomPanel()
{
    PanelController *panel = &m_bottomPanel;
    connect(m_chatView, &ChatView::placeClicked, panel, &PanelController::openPlace);
    connect(m_chatView, &ChatView::outputRequested, panel, &PanelController::openOutput);
    connect(m_activity, &ActivityPanel::outputRequested, panel, &PanelController::openOutput);
    connect(m_activity, &ActivityPanel::jobLogRequested, panel, &PanelController::openJob);
    connect(panel, &PanelController::left, this, &SessionView::focusComposer);
    connect(panel, &PanelController::warned, this, &SessionView::warn);
    connect(panel, &PanelController::attachmentMade, m_composer, &Composer::attachText);
    connect(panel, &PanelController::editorRequested, &m_actions, &SessionActions::openLine);
    connect(panel, &PanelController::changed, this, [this] {
        m_status.terminalProgram = m_bottomPanel.runningProgram();
        emit statusChanged();
    });
}

void SessionView::connectTeam()
{
    connect(&m_team, &TeamPresenter::warned, this, &SessionView::warn);
    connect(&m_team, &TeamPresenter::attemptsEnded, this,
            [this] { emit needsUser(tr("The attempts are ready to compare")); });
    connect(&m_team, &TeamPresenter::chatCreated, this, [this](ChatView *view) {
        connect(view, &ChatView::placeClicked, &m_bottomPanel, &PanelController::openPlace);
        connect(view, &ChatView::outputRequested, &m_bottomPanel, &PanelController::openOutput);
        connect(view, &ChatView::capRaiseRequested, this, [this] { send(request::RaiseSpendingCap()); });
        connect(view, &ChatView::keyChangeRequested, this,
                [this] { emit windowCommandTriggered(WindowCommand::Providers); });
    });
}

void SessionView::focusComposer()
{
    m_bottomPanel.restore();
    (m_team.shownName().isEmpty() ? m_composer : m_chats->currentWidget())->setFocus();
}

void SessionView::setTitle(const QString &title)
{
    m_status.title = title;
    refreshStatus();
}

void SessionView::findInChat(const QString &phrase)
{
    m_findBar->open(phrase);
}

ChatPlace SessionView::chatPlace() const
{
    return m_chatView->place();
}

void SessionView::restoreChatPlace(const ChatPlace &place)
{
    m_chatView->restorePlace(place);
}

void SessionView::showLink(const LinkStatus &link)
{
    // A maximized panel would hide that keys no longer reach the terminal.
    if (m_link.state == LinkStatus::State::Connected && link.state != m_link.state)
        m_bottomPanel.restore();
    m_link = link;
    m_linkLine->present(m_status.host, link, m_access == Access::TakenOver);
}

void SessionView::setAccess(Access access)
{
    m_access = access;
    m_approvals.closeDialogs();
    m_status = m_status.asStored();
    showLink(m_link);
    refreshStatus();
}

void SessionView::takeOverFrom(const SessionView &former)
{
    restoreChatPlace(former.chatPlace());
    m_sender.replaceStoredState(former.m_sender.unsent());
    if (former.m_access == Access::Lost)
        m_openingNotice = tr("The session on %1 was interrupted, and has been opened again. Any prompt or "
                             "answer that was still on its way has to be sent again. Its terminals and "
                             "background jobs have ended.")
                              .arg(m_status.host);
}

void SessionView::attach(const QMimeData &data)
{
    m_composer->attach(data);
}

void SessionView::followLayout()
{
    m_panels->setVisible(m_shared.layout.showsPanels && m_reviewDock->isHidden());
    m_reviewSplit->restoreState(m_shared.layout.reviewSplit);
    m_panels->restoreState(m_shared.layout.panelSplit);
    m_columns->restoreState(m_shared.layout.chatSplit);
}

QPoint SessionView::menuAnchor() const
{
    return m_composer->mapToGlobal(QPoint());
}

void SessionView::closeSession(const QString &reason)
{
    m_sender.saveUnsent();
    m_session->disconnect(this);
    m_approvals.closeDialogs();
    connect(m_session.get(), &SessionConnection::closed, this, &SessionView::closed);
    connect(m_session.get(), &SessionConnection::closed, this, &QObject::deleteLater);
    m_session->send(request::Close{reason});
}

void SessionView::showEvent(QShowEvent *)
{
    followLayout();
}

void SessionView::handle(const Event &event)
{
    // A terminal may send sixty frames a second, and no other part has a use for them.
    if (event.as<TerminalUpdated>() || event.as<TerminalEnded>() || event.as<TerminalFound>()) {
        m_bottomPanel.apply(event);
        return;
    }
    m_team.apply(event);
    if (event.as<TeammateEvent>())
        return;
    handleOwn(event);
}

void SessionView::handleOwn(const Event &event)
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
    m_sender.apply(event);
    m_bottomPanel.apply(event);
    if (m_status.apply(event) || event.as<QueueChanged>())
        refreshStatus();
    m_approvals.apply(event);

    std::visit(Overloaded{[this](const ModelChanged &state) { showModel(state); },
                          [this](const PromptSuggested &suggested) { m_composer->suggest(suggested.text); },
                          [this](const TurnStarted &) { m_composer->suggest({}); },
                          [this](const ModeChanged &changed) { m_composer->setMode(changed.mode); },
                          [this](const DraftChecked &checked) {
                              m_composer->setDraftProblem(checked.problem);
                              emit statusChanged();
                          },
                          [this](const HistoryLoaded &history) { loadHistory(history); },
                          [this](const TurnEnded &ended) { reportEnd(ended); },
                          [this](const ComposerStateLoaded &) {
                              if (!m_openingNotice.isEmpty())
                                  inform(std::exchange(m_openingNotice, {}));
                          },

                          [this](const McpChanged &changed) { emit serversChanged(changed.servers); },
                          [](const auto &) {}},
               event.data);
}

void SessionView::showModel(const ModelChanged &state)
{
    m_modelPicker->setModel(state.model.fullName(), state.providers);
    m_modelPicker->setEffort(state.effort);
    m_modelPicker->setDetails(state.model);
    m_team.apply({{}, state});
}

void SessionView::loadHistory(const HistoryLoaded &history)
{
    m_composer->suggest({});
    m_heldEvents.emplace();
    whenFinished(QtConcurrent::run(ChatModel::rowsFor, *history.events, ChatModel::Rewinding::Offered), this,
                 [this](const QList<ChatRow> &rows) {
                     m_chat.showHistory(rows);
                     m_composer->setHistory(promptsIn(rows));
                     const QList<Event> held = *std::exchange(m_heldEvents, std::nullopt);
                     for (const Event &event : held)
                         handleOwn(event);
                 });
}

void SessionView::handleSubmitted(const Submitted &command)
{
    if (command.dialog)
        openDialog(*command.dialog);
    else if (command.otherSession)
        emit otherSessionWanted(*command.otherSession);
}

void SessionView::signInToServer(const QString &name)
{
    // A failure shows in the server's status.
    whenFinished(m_session->send(request::SignInToMcpServer{name}), this,
                 [this](const Result<QString> &address) {
                     if (address && isSecureAddress(QUrl(*address)))
                         openInBrowser(QUrl(*address), this);
                 });
}

void SessionView::signOutOfServer(const QString &name)
{
    whenFinished(m_session->send(request::SignOutOfMcpServer{name}), this,
                 [this](const Result<Done> &outcome) {
                     if (!outcome)
                         warn(outcome.error().message);
                 });
}

QFuture<QStringList> SessionView::mentionables()
{
    return mapFuture(list(request::ListFiles()), this, [this](QStringList names) {
        for (const McpStatus &server : std::as_const(m_status.servers))
            names += server.resources;
        return names;
    });
}

void SessionView::openDialog(DialogWanted dialog)
{
    if (dialog == DialogWanted::Rewind)
        m_actions.openRewind({});
    else
        emit windowCommandTriggered(dialog == DialogWanted::Mcp          ? WindowCommand::Mcp
                                        : dialog == DialogWanted::Memory ? WindowCommand::Memory
                                        : dialog == DialogWanted::SetUp  ? WindowCommand::SetUp
                                                                         : WindowCommand::Permissions);
}

void SessionView::reportEnd(const TurnEnded &ended)
{
    if (const auto &error = ended.turnResult.error;
        error && error->kind == ModelError::Kind::NoKey && !m_status.host.isEmpty())
        inform(
            tr("The key is missing on %1. File › Lend My API Key lends this machine's.").arg(m_status.host));
    if (!ended.turnResult.isAbort() && !m_sender.hasQueue() && !m_status.hasAgentsAtWork())
        emit needsUser(ended.turnResult.isSuccess() ? tr("The model is done")
                                                    : tr("The model could not go on"));
}

void SessionView::refreshStatus()
{
    m_heading->setSpans({{m_status.projectName(), uiFont(), &Theme::faint},
                         {u"/"_s, uiFont(), &Theme::faint},
                         {m_status.shownTitle(), uiFont(13, QFont::DemiBold)}});
    m_composer->setWorking(m_status.isBusy());
    emit statusChanged();
}

void SessionView::editEarlier(const QString &messageId)
{
    if (m_status.isBusy())
        warn(tr("The model is working. Stop it first, or wait."));
    else
        m_sender.editEarlier(messageId);
}

} // namespace systole
