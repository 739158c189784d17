#include "core/mcp/McpServer.h"
#include "tests/support/Scratch.h"
#include "tests/support/Waiting.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;
using namespace Qt::StringLiterals;

namespace {

/// Stands in for the model. The one argument that is an object is to be another tool's schema.
QJsonObject argumentsFor(const McpToolInfo &tool, const QList<McpToolInfo> &tools)
{
    const QJsonObject properties = QJsonDocument::fromJson(tool.schema)[u"properties"].toObject();
    QJsonObject arguments;
    for (const QString &name : properties.keys()) {
        const QString type = properties[name][u"type"].toString();
        arguments.insert(name,
                         type == u"string" ? QJsonValue(u"text"_s)
                             : type == u"object"
                             ? QJsonValue(QJsonDocument::fromJson(tools.first().schema).object())
                             : QJsonValue(2));
    }
    return arguments;
}

} // namespace

/// Systole's MCP client for @modelcontextprotocol/conformance, which gives it a server's address. It makes
/// the calls that the scenario names, or else one of each tool and prompt.
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    SystemClock clock;
    McpServer server({.name = u"conformance"_s, .url = QUrl(QCoreApplication::arguments().constLast())},
                     clock);
    server.start();
    waitFor(server.whenStarted());
    const bool isReady = server.state() == McpStatus::State::Ready;

    const QJsonArray named =
        QJsonDocument::fromJson(qgetenv("MCP_CONFORMANCE_CONTEXT"))[u"toolCalls"].toArray();
    const QList<McpToolInfo> tools = server.tools();
    for (const McpToolInfo &tool : tools) {
        const auto call = std::ranges::find(named, tool.name,
                                            [](const QJsonValue &each) { return each[u"name"].toString(); });
        const QJsonObject arguments =
            call == named.end() ? argumentsFor(tool, tools) : (*call)[u"arguments"].toObject();
        if (const McpAnswer answer = waitFor(server.call(tool, arguments, {})); !answer)
            qWarning().noquote() << tool.name << answer.error().message;
    }
    for (const McpPromptInfo &prompt : QList(server.prompts()))
        std::ignore = waitFor(server.getPrompt(prompt.name, {}, {}));
    qInfo().noquote() << server.status().problem << server.status().log;
    waitFor(server.close());
    return isReady ? 0 : 1;
}
