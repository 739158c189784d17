#pragma once

#include "core/calls/Tool.h"
#include "core/model/WebSearch.h"

namespace systole {

/// Lets the model search the web through a function that the session supplies.
class WebSearchTool final : public BuiltInTool
{
public:
    using Search = std::function<QFuture<ToolOutput>(const WebSearch &, const SideEffectContext &)>;

    explicit WebSearchTool(Search search);

    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    Search m_search;
};

} // namespace systole
