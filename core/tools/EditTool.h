#pragma once

#include "core/tools/Tool.h"

namespace systole {

class EditTool final : public BuiltInTool
{
public:
    EditTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
