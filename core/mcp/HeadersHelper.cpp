#include "core/mcp/HeadersHelper.h"

#include "core/base/Async.h"

#include "core/platform/RunProcess.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

Result<McpEntry> withHeadersIn(McpEntry entry, const Result<ProcessOutput> &output)
{
    const QJsonDocument printed = QJsonDocument::fromJson(output.value_or(ProcessOutput()).standardOutput);
    // What a helper prints may hold a token, so no message quotes it.
    if (!output || output->exitCode != 0 || !printed.isObject())
        return fail(ErrorKind::Unavailable,
                    QCoreApplication::translate("McpConfig",
                                                "Its “headersHelper” gave no JSON object within ten seconds. "
                                                "Run it in a terminal to see why."));
    const QJsonObject headers = printed.object();
    for (const QString &name : headers.keys())
        entry.headers.insert(name, headers[name].toString());
    return entry;
}

} // namespace

QFuture<Result<McpEntry>> withHelpersHeaders(const McpEntry &entry, QObject *owner)
{
    if (entry.headersHelper.isEmpty())
        return readyFuture(Result<McpEntry>(entry));
    ProcessSpec spec{u"/bin/bash"_s, {u"-c"_s, entry.headersHelper}, entry.folder, childEnvironment()};
    addVariables(spec.environment, entry.environment);
    spec.environment.insert(u"CLAUDE_CODE_MCP_SERVER_NAME"_s, entry.name);
    spec.environment.insert(u"CLAUDE_CODE_MCP_SERVER_URL"_s, entry.url.toString());
    return mapFuture(runProcess(spec, {.maxOutputBytes = 1 << 20, .timeout = 10s, .watched = true}, owner),
                     owner, std::bind_front(withHeadersIn, entry));
}

} // namespace systole
