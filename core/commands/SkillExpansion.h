#pragma once

#include "core/calls/StreamingToolExecutor.h"
#include "core/extensions/Skill.h"

namespace systole {

/// Turns a skill into the text that the model gets. Each of its commands is a Bash call like any other, but
/// one that would have to ask is left to the model, whose call can. It deletes itself.
class SkillExpansion : public QObject
{
    Q_OBJECT

public:
    enum class Trust {
        None, ///< No command runs.
        ForModel, ///< Its allowed tools do not count for a command that has the model's words in it.
        ForUser
    };

    /// Fails with Cancelled and the hook's reason if one has ended the turn.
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
    Policy m_policy; ///< For the command that runs.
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
