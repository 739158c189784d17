#include "core/loop/CallAsText.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool isCallInJson(const QString &text, const ToolRegistry &tools)
{
    static const QRegularExpression fence(uR"(\A```\w*|```\z)"_s);
    const QJsonDocument json = QJsonDocument::fromJson(text.trimmed().remove(fence).toUtf8());
    const QJsonObject outer = json.isArray() ? json[0].toObject() : json.object();
    const QJsonObject call = outer[u"function"].toObject(outer);
    return (call.contains(u"arguments") || call.contains(u"parameters") || call.contains(u"input"))
        && tools.contains(tools.normalized({.name = call[u"name"].toString()}).name);
}

} // namespace

bool holdsCallAsText(const QString &text, const ToolRegistry &tools)
{
    static const QRegularExpression code(uR"(```.*?```|`[^`\n]*`)"_s,
                                         QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression opening(
        uR"(<(?:\w+:)?(?:tool_calls?|function_calls?)>\s*(?:[{\[<]|\w+\s*<)|<function=\w+>|<(?:\w+:)?invoke name=)"
        R"(|\[TOOL_CALLS\]\s*(?:\[|\w+[\[{])|<[|\x{ff5c}](?:python_tag|tool.calls?.(?:section.)?begin)[|\x{ff5c}]>)"
        R"(|\bto=functions\.\w+)"_s);
    return QString(text).remove(code).contains(opening) || isCallInJson(text, tools);
}

} // namespace systole
