#pragma once

#include "core/context/LayeredCompactor.h"
#include "core/extensions/AgentKinds.h"
#include "core/loop/QueryLoop.h"
#include "core/session/Briefer.h"
#include "core/session/JoinedAnswer.h"
#include "core/session/SessionSetup.h"

namespace systole {

/// One assignment, worked on by a loop with a conversation of its own. Its calls pass the session's
/// permission chain and hooks, and its bills go to the session.
class Subagent : public QObject
{
    Q_OBJECT

public:
    /// The session's.
    struct Parts {
        const SessionSetup &setup;
        ToolEnvironment tools;
        Transcript &transcript;
        const Briefer &briefer;
        Skills &skills;
        QString outputFolder;
    };

    Subagent(const Parts &parts, const AgentKind &kind, const Assignment &assignment, const QString &callId);

    QString id() const { return m_name.id; }
    QString task() const { return m_assignment.description; }
    bool runsTools() const { return m_loop.runsTools(); }

    /// `config` is the session's.
    void start(QueryConfig config);
    void stop() { m_loop.stop(); }
    /// False if that question is not this one's.
    bool decide(Decision decision);

signals:
    void reported(const systole::EventData &event);
    void finished(const systole::ToolOutput &report);

private:
    QFuture<Briefing> brief();
    QList<Message> gatherNews();
    void pass(const EventData &event);
    void conclude(const Ending &ending);

    Parts m_parts;
    AgentKind m_kind;
    Assignment m_assignment;
    QString m_callId;
    AgentName m_name;
    std::unique_ptr<ModelClient> m_client;
    ToolRegistry m_registry;
    SeenFiles m_seenFiles;
    Instructions m_instructions;
    ToolEnvironment m_tools;
    Transcript m_transcript;
    LayeredCompactor m_compactor;
    QueryLoop m_loop;
    QList<Message> m_untold;
    JoinedAnswer m_answer;
    int m_calls = 0;
};

} // namespace systole
