#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Proposes replacing, inserting or deleting a cell of a Jupyter notebook.
class NotebookEditTool final : public BuiltInTool
{
public:
    NotebookEditTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
