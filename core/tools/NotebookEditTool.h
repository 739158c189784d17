#pragma once

#include "core/calls/Tool.h"

namespace systole {

class NotebookEditTool final : public BuiltInTool
{
public:
    NotebookEditTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
