#include "tests/support/ScriptedMcp.h"

#include "core/base/Json.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFile>
#include <QImage>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QByteArray quoted(QByteArray json)
{
    return json.replace('\'', '"');
}

QByteArray textResult(const QString &text)
{
    return quoted("{'content':[{'type':'text','text':") + jsonString(text) + "}]}";
}

QByteArray formRequest()
{
    return quoted("{'method':'elicitation/create','params':{'message':'How "
                  "many?','requestedSchema':{'required':['amount'],'properties':{"
                  "'amount':{'type':'integer','maximum':9},'note':{'type':'string','default':'none'},'salted'"
                  ":{'type':'boolean'}}}}}");
}

QByteArray responseTo(const QJsonValue &id, const QByteArray &result)
{
    return withMember(toJson({{u"jsonrpc"_s, u"2.0"_s}, {u"id"_s, id}}), "result", result);
}

QByteArray picture()
{
    QBuffer png;
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(Qt::red);
    image.save(&png, "png");
    return quoted("{'content':[{'type':'image','mimeType':'image/png','data':'" + png.data().toBase64()
                  + "'},{'type':'image','mimeType':'image/png','data':'AAAA'},"
                    "{'type':'resource','resource':{'uri':'a:b','text':'A caption'}}]}");
}

} // namespace

std::optional<QByteArrayList> ScriptedMcp::answer(const QJsonObject &message)
{
    const QString method = message[u"method"].toString();
    const QJsonObject params = message[u"params"].toObject();
    const QString tool = params[u"name"].toString();
    m_mayAnnounce |= method == u"subscriptions/listen" || method == u"notifications/initialized";
    if (tool == u"crash")
        return std::nullopt;
    if (message[u"id"] == u"form"_s)
        return {{responseTo(m_callWaitingForForm,
                            textResult(QString::fromUtf8(toJson(message[u"result"].toObject()))))}};
    if (params[u"arguments"][u"text"] == u"form"_s && m_behaviour != u"modern") {
        m_callWaitingForForm = message[u"id"];
        return {{withMember(formRequest(), "id", R"("form")")}};
    }
    if (!message.contains(u"id") || method.isEmpty() || tool == u"hang" || method == u"subscriptions/listen")
        return QByteArrayList();
    const bool matchesVersion = (m_behaviour == u"modern") == params.contains(u"_meta");
    const QByteArray result = matchesVersion ? resultFor(method, params) : QByteArray();
    if (result.isEmpty() && m_behaviour == u"fragile")
        return std::nullopt;
    if (result.isEmpty() && m_behaviour == u"silent")
        return QByteArrayList();
    const QByteArray envelope = toJson({{u"jsonrpc"_s, u"2.0"_s}, {u"id"_s, message[u"id"]}});
    QByteArrayList messages{
        result.isEmpty() ? withMember(envelope, "error", quoted("{'code':-32601,'message':'No such method'}"))
                         : withMember(envelope, "result", result)};
    if (tool == u"grow" && m_mayAnnounce)
        messages.prepend(quoted("{'jsonrpc':'2.0','method':'notifications/tools/list_changed'}"));
    return messages;
}

QJsonObject ScriptedMcp::entry(const QString &behaviour)
{
    return {{u"command"_s, QString(QCoreApplication::applicationDirPath() + u"/scripted_mcp"_s)},
            {u"args"_s, QJsonArray{behaviour}}};
}

QByteArray ScriptedMcp::resultFor(const QString &method, const QJsonObject &params)
{
    const QByteArray self = "'capabilities':{'tools':{'listChanged':true},'prompts':{}"
        + QByteArray(m_behaviour == u"library" ? ",'resources':{}" : "") + "},'instructions':'Echo often.'}";
    if (method == u"resources/list")
        return quoted("{'resources':[{'uri':'nut://pecan','name':'Pecans'}]}");
    if (method == u"resources/read" && params[u"uri"] == u"nut://pecan"_s)
        return quoted("{'contents':[{'uri':'nut://pecan','text':'Thin shells.'}]}");
    if (method == u"initialize")
        return quoted("{'protocolVersion':'2025-06-18'," + self);
    if (method == u"server/discover")
        return quoted("{'supportedVersions':['2026-07-28']," + self);
    if (method == u"tools/list" && !params.contains(u"cursor"))
        return quoted(
            "{'nextCursor':'','tools':[{'name':'echo','annotations':{'readOnlyHint':true},'inputSchema':"
            "{'type':'object','properties':{'text':{'type':'string','x-mcp-header':'Text'},'again':{'type':'"
            "boolean'}}}},"
            "{'name':'odd.one','inputSchema':{'oneOf':[{'properties':{'a':{'type':'int','required':true}}}]}}"
            ",{'name':''}]}");
    if (method == u"tools/list")
        return quoted("{'tools':[{'name':'picture'},{'name':'broken'},{'name':'hang'},{'name':'grow'},{'name'"
                      ":'touch'},{'name':'crash'}"
                      + QByteArray(m_hasGrown ? ",{'name':'late'}]}" : "]}"));
    if (method == u"prompts/list")
        return quoted("{'prompts':[{'name':'greet','description':'Greets','arguments':[{'name':'who'},{'name'"
                      ":'how'}]}]}");
    const QJsonObject arguments = params[u"arguments"].toObject();
    if (method == u"prompts/get")
        return quoted("{'messages':[{'role':'user','content':{'type':'text','text':")
            + jsonString(u"Greet %1 %2."_s.arg(arguments[u"who"].toString(), arguments[u"how"].toString()))
            + "}}]}";
    if (arguments[u"text"] == u"form"_s)
        return params.contains(u"inputResponses")
            ? textResult(QString::fromUtf8(toJson(params[u"inputResponses"][u"order"].toObject())))
            : quoted("{'resultType':'input_required','inputRequests':{'order':") + formRequest() + "}}";
    if (arguments[u"again"].toBool() && params[u"requestState"] != u"sealed"_s)
        return quoted("{'resultType':'input_required','requestState':'sealed'}");
    return method == u"tools/call" ? call(params[u"name"].toString(), arguments) : QByteArray();
}

QByteArray ScriptedMcp::call(const QString &tool, const QJsonObject &arguments)
{
    m_hasGrown |= tool == u"grow";
    if (tool == u"picture")
        return picture();
    if (tool == u"broken")
        return quoted("{'isError':true,'content':[],'structuredContent':{'why':'rust'}}");
    if (tool == u"touch")
        return textResult(QFile(u"touched"_s).open(QIODevice::WriteOnly) ? u"Made"_s : u"Not made"_s);
    if (arguments.contains(u"id"))
        return quoted("{'content':[{'type':'text','text':'Found'}],'structuredContent':{'next':"
                      "18446744073709551615,'got':")
            + toJson(arguments) + "}}";
    const QString text = arguments[u"text"].toString();
    return textResult(text.startsWith(u'$') ? u"="_s + qEnvironmentVariable(qPrintable(text.sliced(1)))
                                            : text.toUpper());
}

} // namespace systole::testing
