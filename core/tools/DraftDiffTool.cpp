#include "core/tools/DraftDiffTool.h"

using namespace Qt::StringLiterals;

namespace systole {

DraftDiffTool::DraftDiffTool(Diff diff)
    : BuiltInTool(u"DraftDiff"_s, ToolKind::Other)
    , m_diff(std::move(diff))
{
}

Result<Invocation> DraftDiffTool::prepare(const QJsonObject &) const
{
    return Invocation{.work = SideEffectWork{m_diff}};
}

} // namespace systole
