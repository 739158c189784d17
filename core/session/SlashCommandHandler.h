#pragma once

#include "core/assist/SideQuestion.h"
#include "core/loop/QueryLoop.h"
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
        QueryLoop &loop;
        SessionModel &model;
        SideQuestion &sideQuestion;
        HookRunner &hooks;
        const Transcript &transcript;
        std::function<QueryConfig()> config;
        std::function<ContextReport()> inspect;
        std::function<QList<SlashCommand::Help>()> customCommands;
    };

    explicit SlashCommandHandler(Parts parts);

    /// `text` is all that the user sent. Words that go to the model pass the same hooks as a prompt.
    void screenAndRun(const SlashCommand &command, const QString &text, Delivery delivery);

signals:
    void eventEmitted(const systole::EventData &event);

private:
    void run(const SlashCommand &command, const QString &text, Delivery delivery);
    void askSideQuestion(const QString &question, const QString &text);

    Parts m_parts;
};

} // namespace systole
