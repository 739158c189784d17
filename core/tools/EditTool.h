#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Proposes replacing a piece of text in a file.
class EditTool final : public BuiltInTool
{
public:
    EditTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
