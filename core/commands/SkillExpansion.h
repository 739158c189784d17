#pragma once

#include "core/calls/StreamingToolExecutor.h"
#include "core/extensions/Skill.h"

namespace systole {

/// Expands a skill into the text that is sent to the model. Each command in the skill runs as an ordinary
/// Bash call. A command that would need approval is left for the model to run, because the model's own call
/// can ask the user. The object deletes itself when it has finished.
class SkillExpansion : public QObject
{
    Q_OBJECT

public:
    /// Decides whether the skill's commands run, and whether its allowed tools apply to them.
    enum class Trust {
        None, ///< No command runs.
        /// The model loaded the skill. The skill's allowed tools do not apply to a command that contains the
        /// model's arguments.
        ForModel,
        ForUser ///< The user sent the skill as a command. Its allowed tools apply to every command.
    };

    /// Starts the expansion. If a hook ends the turn, the result is a Cancelled error with the hook's reason.
    static QFuture<Result<QString>> start(const Skill &skill, const QString &arguments, Trust trust,
                                          const ToolEnvironment &tools, const std::stop_token &stop,
                                          QObject *owner);

private:
    SkillExpansion(const Skill &skill, Trust trust, const ToolEnvironment &tools, const std::stop_token &stop,
                   QObject *owner);

    void next();
    void run(const Skill::Piece &piece);

    const Policy &m_sessionPolicy;
    QStringList m_allowedTools;
    Policy m_policy; ///< The policy for the command that is running.
    ToolEnvironment m_tools;
    Trust m_trust;
    QList<Skill::Piece> m_pieces;
    QString m_text;
    Promise<Result<QString>> m_promise;
    LaterPtr<StreamingToolExecutor> m_executor;
    std::stop_token m_stop;
    std::stop_callback<std::function<void()>> m_stopping;
};

} // namespace systole
