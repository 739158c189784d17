#pragma once

#include "core/loop/QueryLoop.h"
#include "core/session/Aside.h"
#include "core/session/Inspection.h"
#include "core/session/SessionModel.h"
#include "core/session/SlashCommand.h"

namespace systole {

/// Carries out Systole's own slash commands.
class CommandRunner : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        QueryLoop &loop;
        SessionModel &model;
        Aside &aside;
        HookRunner &hooks;
        const Transcript &transcript;
        std::function<QueryConfig()> config;
        std::function<Inspection()> inspect;
        std::function<QList<SlashCommand::Help>()> customCommands;
    };

    explicit CommandRunner(Parts parts);

    /// `text` is all that the user sent. Words that go to the model pass the same hooks as a prompt.
    void screenAndRun(const SlashCommand &command, const QString &text, Delivery delivery);

signals:
    void reported(const systole::EventData &event);

private:
    void run(const SlashCommand &command, const QString &text, Delivery delivery);
    void askAside(const QString &question, const QString &text);

    Parts m_parts;
};

} // namespace systole
