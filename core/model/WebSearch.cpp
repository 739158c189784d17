#include "core/model/WebSearch.h"

#include "core/base/Json.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {

bool WebSearch::isOfferedBy(const ModelInfo &model)
{
    return model.provider.api == Api::Messages && model.vendor == defaultProvider && !model.isSelfHosted();
}

WebSearch::Findings WebSearch::findingsIn(const Message &response)
{
    Findings findings;
    for (const Block &block : response.blocks) {
        const QJsonDocument json = QJsonDocument::fromJson(block.native.value_or(NativeForm()).json);
        if (json[u"type"] != u"web_search_tool_result"_s)
            continue;
        const QJsonValue content = json[u"content"];
        if (content.isArray())
            ++findings.searches;
        else
            findings.errors.append(content[u"error_code"].toString());
        for (const QJsonValue result : content.toArray())
            findings.sources.append(
                u"%1: %2"_s.arg(result[u"title"].toString().simplified(), result[u"url"].toString()));
    }
    findings.sources.removeDuplicates();
    return findings;
}

QByteArray WebSearch::toolJson() const
{
    QJsonObject tool{{u"type"_s, u"web_search_20250305"_s}, {u"name"_s, u"web_search"_s}, {u"max_uses"_s, 3}};
    if (!allowedDomains.isEmpty())
        tool.insert(u"allowed_domains", QJsonArray::fromStringList(allowedDomains));
    if (!blockedDomains.isEmpty())
        tool.insert(u"blocked_domains", QJsonArray::fromStringList(blockedDomains));
    return toJson(tool);
}

} // namespace systole
