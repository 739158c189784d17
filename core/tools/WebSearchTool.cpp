#include "core/tools/WebSearchTool.h"

using namespace Qt::StringLiterals;

namespace systole {

WebSearchTool::WebSearchTool(Search search)
    : BuiltInTool(u"WebSearch"_s, ToolKind::Web)
    , m_search(std::move(search))
{
}

Result<Invocation> WebSearchTool::prepare(const QJsonObject &input) const
{
    const WebSearch search{input[u"query"].toString(), input[u"allowed_domains"].toVariant().toStringList(),
                           input[u"blocked_domains"].toVariant().toStringList()};
    if (!search.allowedDomains.isEmpty() && !search.blockedDomains.isEmpty())
        return fail(ErrorKind::InvalidInput, u"Give `allowed_domains` or `blocked_domains`, not both."_s);
    return Invocation{.subject = search.query,
                      .action = Action::Kind::WebSearch,
                      .work = SideEffectWork{std::bind_front(m_search, search), false}};
}

} // namespace systole
