#pragma once

#include "core/tools/Tool.h"

namespace systole {

class TaskStopTool final : public BuiltInTool
{
public:
    TaskStopTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
