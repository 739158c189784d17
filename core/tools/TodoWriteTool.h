#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Lets the model replace the session's to-do list.
class TodoWriteTool final : public BuiltInTool
{
public:
    TodoWriteTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;

    static QList<Todo> todosIn(const QJsonObject &input);
};

} // namespace systole
