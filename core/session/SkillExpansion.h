#pragma once

#include "core/extensions/Skill.h"
#include "core/tools/StreamingToolExecutor.h"

namespace systole {

/// Turns a skill into the text that the model gets. Each of its commands is a Bash call like any other, but
/// one that would have to ask is left to the model, whose call can. It deletes itself.
class SkillExpansion : public QObject
{
    Q_OBJECT

public:
    /// Unless it `isTrusted`, no command runs and its allowed tools do not count.
    static QFuture<QString> start(const Skill &skill, const QString &arguments, bool isTrusted,
                                  const ToolEnvironment &tools, const std::stop_token &stop, QObject *owner);

private:
    SkillExpansion(const Skill &skill, bool isTrusted, const ToolEnvironment &tools,
                   const std::stop_token &stop, QObject *owner);

    void next();
    void run(const QString &command);

    Policy m_policy;
    ToolEnvironment m_tools;
    bool m_isTrusted;
    QList<Skill::Piece> m_pieces;
    QString m_text;
    Promise<QString> m_promise;
    LaterPtr<StreamingToolExecutor> m_executor;
    std::stop_token m_stop;
    std::stop_callback<std::function<void()>> m_stopping;
};

} // namespace systole
