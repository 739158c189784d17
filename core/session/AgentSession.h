#pragma once

#include "core/protocol/SessionConnection.h"
#include "core/session/ChangeHistory.h"
#include "core/session/DeltaCoalescer.h"
#include "core/session/DraftController.h"
#include "core/session/MainAgent.h"
#include "core/session/ReviewTools.h"
#include "core/session/Rewinder.h"
#include "core/session/StatusReporter.h"
#include "core/session/UserShell.h"
#include "core/store/ComposerStateFile.h"

namespace systole {

/// An open session, which lives on its worker thread. It creates the session's components, routes each
/// request to one of them, and closes them in order. Other threads reach it through QueryEngine.
class AgentSession : public QObject
{
    Q_OBJECT

public:
    explicit AgentSession(const SessionSetup &setup);
    ~AgentSession() override;

    /// Reports the history, and the status and warnings that the user needs before the first prompt.
    void open();

    /// Handles one request. After a Close request has been answered, only the destructor may be called.
    void handle(const Request &data, const SessionConnection::ReplyHandler &onReply);

signals:
    void eventEmitted(const systole::Event &event);

private:
    void connectParts();
    void applySettings(const Project &project, bool isNewlyTrusted);
    void report(const EventData &data);

    void saveUnsentPrompts();

    Result<int> forwardPort(const request::ForwardPort &wanted);
    QFuture<Result<void>> decide(const Answer &answer);
    QFuture<QString> exportAs(const QString &title);
    QFuture<QStringList> projectFiles();
    QFuture<Result<FileContent>> viewFile(const QString &name);
    void recordUserCommands();
    void storeBeforeFirstPrompt(const QList<Message> &notes);
    QFuture<Result<void>> revert(const request::RevertHunk &wanted);
    void afterRewind(const Rewound &rewound, const RewindPoint &point, bool returnsPrompt);
    QFuture<Done> close(const QString &reason);

    const SessionSetup m_setup;
    DeltaCoalescer m_coalescer;
    ComposerStateFile m_composerState;
    ComposerState m_unsent;

    QList<Prompt> m_queue;
    bool m_composerStateIsSaved = true;
    bool m_isClosing = false;
    ChangeHistory m_changes;
    ToolHost m_host;
    MainAgent m_agent;
    Rewinder m_rewinder;
    UserShell m_userShell;
    DraftController m_drafts;
    ReviewTools m_reviews;
    /// Destroyed first, because the other members still end jobs while they are destroyed.
    StatusReporter m_status;
};

} // namespace systole
