#pragma once

#include "core/tools/Tool.h"

namespace systole {

class NotebookEditTool final : public BuiltInTool
{
public:
    NotebookEditTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
