#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Lets the model load the instructions of a skill.
class SkillTool final : public BuiltInTool
{
public:
    using Load = std::function<QFuture<Result<QString>>(const QString &name, const QString &arguments,
                                                        const std::stop_token &stop)>;

    explicit SkillTool(Load load);
    Result<Invocation> prepare(const QJsonObject &input) const override;

    /// Returns the skill name in a call's input, without a leading slash.
    static QString nameIn(const QJsonObject &input);

private:
    Load m_load;
};

} // namespace systole
