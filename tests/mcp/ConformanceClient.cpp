#include "core/base/Http.h"
#include "core/mcp/McpServer.h"
#include "tests/support/Scratch.h"
#include "tests/support/Waiting.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkReply>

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

/// Stands in for the user, who opens each address and leaves each form as it is.
QFuture<ElicitationAnswer> agree(QNetworkAccessManager &browser, const ElicitationRequest &request,
                                 const std::stop_token &)
{
    // Left to follow the redirect itself, Qt sometimes sends the first request twice.
    if (QNetworkReply *page = request.url.isEmpty() ? nullptr : browser.get(plainRequest(request.url)))
        QObject::connect(page, &QNetworkReply::finished, page, [page, &browser] {
            browser.get(plainRequest(QUrl::fromEncoded(page->rawHeader("location"))));
        });
    ElicitationAnswer answer{ElicitationAnswer::Action::Accept};
    std::ranges::transform(request.fields, std::back_inserter(answer.values), &FormField::initial);
    return readyFuture(answer);
}

} // namespace

/// Systole's MCP client for @modelcontextprotocol/conformance, which gives it a server's address. It signs in
/// if necessary, and makes the calls that the scenario names, or else one of each tool and prompt.
int main(int argc, char **argv)
{
    // The suite's tokens must not end up in the keychain of whoever runs it.
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    const QCoreApplication application(argc, argv);
    const QJsonObject context = QJsonDocument::fromJson(qgetenv("MCP_CONFORMANCE_CONTEXT")).object();
    const McpEntry entry{
        .name = u"conformance"_s,
        .url = QUrl(QCoreApplication::arguments().constLast()),
        .oauth = {.clientId = context[u"client_id"].toString(),
                  .clientSecret = context[u"client_secret"].toString(),
                  .clientMetadataUrl = QUrl(u"https://conformance-test.local/client-metadata.json"_s)}};
    const QTemporaryDir locks;
    CredentialStore signIns(locks.path());
    QNetworkAccessManager browser;
    SystemClock clock;
    McpServer server(entry, clock, {&signIns, std::bind_front(agree, std::ref(browser))});
    server.start();
    waitFor(server.whenStarted());
    for (int attempt = 0; attempt < 2 && server.state() == McpStatus::State::NeedsSignIn; ++attempt) {
        const auto pending = waitFor(server.signIn());
        if (pending)
            agree(browser, {.url = pending->url}, {});
        if (!pending || !waitFor(pending->finished))
            break;
        waitFor(server.whenStarted());
    }
    const bool isReady = server.state() == McpStatus::State::Ready;

    const QJsonArray named = context[u"toolCalls"].toArray();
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
    for (const McpResourceInfo &resource :
         server.hasResources() ? waitFor(server.listResources({})) : QList<McpResourceInfo>())
        std::ignore = waitFor(server.readResource(resource.uri, {}));
    qInfo().noquote() << server.status().problem << server.status().log;
    waitFor(server.close());
    return isReady ? 0 : 1;
}
