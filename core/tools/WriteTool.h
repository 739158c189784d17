#pragma once

#include "core/tools/Tool.h"

namespace systole {

class WriteTool final : public BuiltInTool
{
public:
    WriteTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
