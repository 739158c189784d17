#pragma once

#include "core/calls/Tool.h"

namespace systole {

class WriteTool final : public BuiltInTool
{
public:
    WriteTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
