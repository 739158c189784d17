#pragma once

#include "core/tools/Tool.h"

namespace systole {

class TodoWriteTool final : public BuiltInTool
{
public:
    TodoWriteTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;

    static QList<Todo> todosIn(const QJsonObject &input);
};

} // namespace systole
