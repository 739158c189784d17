#pragma once

#include "core/calls/Tool.h"

namespace systole {

class EditTool final : public BuiltInTool
{
public:
    EditTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
