#pragma once

#include "core/assist/SideQuestion.h"
#include "core/loop/TurnRunner.h"
#include "core/protocol/ContextReport.h"
#include "core/protocol/SlashCommand.h"
#include "core/session/SessionModel.h"

namespace systole {

/// Carries out Systole's own slash commands.
class SlashCommandHandler : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        TurnRunner &loop;
        SessionModel &model;
        SideQuestion &sideQuestion;
        HookRunner &hooks;
        const Activity &activity;
        const Transcript &transcript;
        std::function<QueryConfig()> config;
        std::function<ContextReport()> inspect;
        std::function<QList<SlashCommand::Help>()> customCommands;
        std::function<Result<ModelRequest>()> sideConversation;
    };

    explicit SlashCommandHandler(Parts parts);

    /// Runs `command`. `text` is the user's whole input. A command whose argument goes to the model first
    /// passes the UserPromptSubmit hooks, like a prompt.
    Submitted run(const SlashCommand &command, const QString &text, Delivery delivery);
    /// Stops the hooks that are checking a command. The command then does not run.
    void stopHooks() { std::exchange(m_stop, {}).request_stop(); }

signals:
    void eventEmitted(const systole::EventData &event);

private:
    Submitted execute(const SlashCommand &command, const QString &text, Delivery delivery);
    void askSideQuestion(const QString &question, const QString &text);

    Parts m_parts;
    std::stop_source m_stop;
};

} // namespace systole
