#pragma once

#include "core/model/WebSearch.h"
#include "core/tools/Tool.h"

namespace systole {

class WebSearchTool final : public BuiltInTool
{
public:
    using Search = std::function<QFuture<ToolOutput>(const WebSearch &, const ActContext &)>;

    explicit WebSearchTool(Search search);

    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    Search m_search;
};

} // namespace systole
