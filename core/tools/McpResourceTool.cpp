#include "core/tools/McpResourceTool.h"

#include "core/base/Resources.h"
#include "core/tools/McpTool.h"

#include <QJsonArray>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ToolOutput listingOf(const QList<McpResourceInfo> &resources)
{
    QStringList lines;
    for (const McpResourceInfo &resource : resources)
        lines.append(u"%1%2: %3"_s.arg(resource.isTemplate ? u"(template) "_s : QString(), resource.uri,
                                       resource.description));
    return {{.summary = McpServer::tr("%n resource(s)", nullptr, resources.size())},
            lines.isEmpty() ? u"It lists no resources."_s : lines.join(u'\n')};
}

QFuture<ToolOutput> listOrRead(const QPointer<McpServer> &server, const QString &uri,
                               const SideEffectContext &context)
{
    const Promise<ToolOutput> promise;
    const auto deliver = [promise](const ToolOutput &output) { promise.resolve(output); };
    const auto giveUp = std::bind_front(deliver, ToolOutput::failure(u"The MCP server has been removed."_s));
    if (!server) {
        giveUp();
        return promise.future();
    }
    QObject::connect(server, &QObject::destroyed, context.owner, [giveUp] { giveUp(); });
    const auto convert = [](const McpAnswer &answer) {
        return QtConcurrent::run(&McpResourceTool::outputOf, answer);
    };
    whenFinished(uri.isEmpty() ? mapFuture(server->listResources(context.stop), context.owner, listingOf)
                               : chainFuture(server->readResource(uri, context.stop), context.owner, convert),
                 context.owner, deliver);
    return promise.future();
}

} // namespace

McpResourceTool::McpResourceTool(McpServer &server)
    : m_server(&server)
    , m_definition{server.resourceToolName(),
                   QString::fromUtf8(resourceBytes(u"tools/read_resource.md"_s)).trimmed(),
                   R"({"type":"object","properties":{"uri":{"type":"string"}}})"}
    , m_serverName(server.entry().name)
    , m_mayBeDeferred(!server.entry().isAlwaysLoaded)
{
}

Result<Invocation> McpResourceTool::prepare(const QJsonObject &input) const
{
    const QString uri = input[u"uri"].toString();
    return Invocation{.subject = m_serverName + u" · "_s + (uri.isEmpty() ? McpServer::tr("resources") : uri),
                      .action = Action::Kind::Mcp,
                      .claimsReadOnly = true,
                      .work = SideEffectWork{std::bind_front(listOrRead, m_server, uri), false}};
}

ToolOutput McpResourceTool::outputOf(const McpAnswer &answer)
{
    if (!answer && answer.error().kind == McpError::Kind::Cancelled)
        return ToolOutput::notRun();
    return answer ? McpTool::contentOf(answer->value[u"contents"].toArray())
                  : ToolOutput::failure(u"The MCP server gave no result. "_s + answer.error().message);
}

} // namespace systole
