#pragma once

#include "core/tools/AgentTool.h"

namespace systole {

class TaskStopTool final : public BuiltInTool
{
public:
    explicit TaskStopTool(Delegation *delegation);
    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    Delegation *m_delegation;
};

} // namespace systole
