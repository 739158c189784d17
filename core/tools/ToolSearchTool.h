#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Gives the model the definitions of MCP tools that are not in its requests. They arrive as a result, so the
/// cached prefix stays as it is.
class ToolSearchTool final : public BuiltInTool
{
public:
    ToolSearchTool();

    Result<Invocation> prepare(const QJsonObject &input) const override;
};

/// The tool through which the model runs what ToolSearch has found. ToolRegistry::normalized() turns each
/// valid call into a call of the tool that it names, so only the others arrive here.
class CallTool final : public BuiltInTool
{
public:
    CallTool();

    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
