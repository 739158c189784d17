#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Shows the model what its draft changes in the project.
class DraftDiffTool final : public BuiltInTool
{
public:
    using Diff = std::function<QFuture<ToolOutput>(const SideEffectContext &)>;

    explicit DraftDiffTool(Diff diff);
    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    Diff m_diff;
};

} // namespace systole
