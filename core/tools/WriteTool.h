#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Proposes creating a file or replacing its whole content.
class WriteTool final : public BuiltInTool
{
public:
    WriteTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
