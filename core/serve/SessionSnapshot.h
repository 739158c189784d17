#pragma once

#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

#include <map>

namespace systole {

/// Follows an open session's events, and keeps those that a window needs if it takes the session over later.
class SessionSnapshot
{
public:
    void add(const Event &event);
    /// Notes a request that the session has accepted. Some requests change what a window shows without an
    /// event.
    void add(const Request &data, const ReplyValue &reply);

    /// Returns events that bring a new view to the session's present state.
    QList<Event> events() const;

    /// Returns true if a turn, a subagent, a teammate, a hook or a command of the user's is running.
    bool isWorking() const;
    bool waitsForAnswer() const { return m_question.has_value(); }
    /// Returns true if closing the session would end a background job or a program in a terminal.
    bool hasPrograms() const;

private:
    struct OpenTerminal {
        TerminalInfo info;
        std::optional<TerminalFrame> frame;
    };

    void append(const Event &event);
    void replace(Event event);
    void replaceHistory(const HistoryLoaded &history);
    void endTurn(const Event &event);
    void noteTeam(const Event &event);
    ReviewRequest *reviewWithId(const QString &id);
    void revise(const ReviewRevised &revised);
    void saveProgress(const request::SaveProgress &saving);

    /// The events of the turns that have ended. A window turns them into rows on another thread.
    QList<Event> m_history;
    QList<Event> m_recent; ///< The later events, and the latest of each kind that reports a state.
    std::optional<ApprovalRequest> m_question;
    std::optional<ComposerState> m_unsent;
    QList<OpenTerminal> m_terminals;
    std::map<QString, SessionSnapshot> m_teammates;
    QList<BackgroundJob> m_jobs;
    QSet<QString> m_userCommands;
    int m_hooks = 0;
    bool m_isInTurn = false;
    bool m_teamIsBusy = false;
};

} // namespace systole
