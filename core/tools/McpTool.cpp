#include "core/tools/McpTool.h"

#include "core/base/Json.h"
#include "core/conversation/ImageForModel.h"
#include "core/mcp/ToolSchema.h"
#include "core/process/GuardedRunner.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxImages = 10;

/// Appends the media to `images` if it is a usable image, and returns a placeholder for the result's text.
QString takeMedia(const QString &type, const QString &base64, QList<Image> &images)
{
    if (!type.startsWith(u"image/") || images.size() >= maxImages)
        return u"[Content of type %1 is left out.]"_s.arg(type.left(100));
    const auto image = imageForModel(QByteArray::fromBase64(base64.toLatin1()));
    if (!image)
        return u"[An image is left out. %1]"_s.arg(image.error().message);
    images.append(image->image);
    return u"[Image %1]"_s.arg(images.size());
}

ToolOutput outputFor(const McpAnswer &answer)
{
    if (!answer && answer.error().kind == McpError::Kind::Cancelled)
        return {{ToolOutcome::Cancelled}, u"Stopped by the user. The server may have done some of it."_s};
    if (!answer)
        return ToolOutput::failure(u"The MCP server gave no result. "_s + answer.error().message);
    const QJsonObject &result = answer->value;
    ToolOutput output = McpTool::contentOf(result[u"content"].toArray());
    // A server should repeat its structured data as text, but many send only a summary there.
    const QJsonValue data = result[u"structuredContent"];
    const bool isRepeated = QJsonDocument::fromJson('[' + output.text.toUtf8() + ']')[0] == data
        || data.toObject() == QJsonObject{{u"result"_s, output.text}};
    if (!data.isUndefined() && !data.isNull() && !isRepeated)
        output.text += (output.text.isEmpty() ? QString() : u"\n"_s)
            + QString::fromUtf8(minified(answer->rawMember("structuredContent")));
    if (result[u"isError"].toBool())
        output.report.outcome = ToolOutcome::Failed;
    return output;
}

QFuture<ToolOutput> run(const QPointer<McpServer> &server, const McpToolInfo &info, ServerLocks *locks,
                        const QJsonObject &input, const SideEffectContext &context)
{
    // The lead and its subagents share a runner, and each teammate has its own.
    if (const auto held = server && server->entry().isExclusive
            ? locks->acquire(server->entry().name, context.runner)
            : Result<void>();
        !held)
        return readyFuture(ToolOutput::failure(held.error()));
    const Promise<McpAnswer> answered;
    whenFinished(context.runner.beginObserving(Place::Project), context.owner, [=](bool) {
        const auto giveUp = [answered] {
            answered.resolve(std::unexpected(McpError{McpError::Kind::Lost, u"It has been removed."_s}));
        };
        if (!server) {
            giveUp();
            return;
        }
        QObject::connect(server, &QObject::destroyed, context.owner, giveUp);
        whenFinished(server->call(info, input, context.stop), context.owner,
                     [answered](const McpAnswer &answer) { answered.resolve(answer); });
    });
    const Promise<ToolOutput> promise;
    whenFinished(answered.future(), context.owner, [promise, context](const McpAnswer &answer) {
        context.runner.endObserving(Place::Project);
        whenFinished(QtConcurrent::run(outputFor, answer), context.owner,
                     [promise](const ToolOutput &output) { promise.resolve(output); });
    });
    return promise.future();
}

} // namespace

McpTool::McpTool(McpServer &server, const McpToolInfo &info, ServerLocks &locks)
    : m_server(&server)
    , m_info(info)
    , m_locks(locks)
    , m_definition{server.qualified(info.name), info.description, schemaForModel(info.schema)}
    , m_label(server.entry().name + u" · "_s + info.name)
    , m_mayBeDeferred(!server.entry().isAlwaysLoaded)
{
}

Result<Invocation> McpTool::prepare(const QJsonObject &input) const
{
    return Invocation{.subject = m_label,
                      .action = Action::Kind::Mcp,
                      .claimsReadOnly = m_info.claimsReadOnly,
                      .work = SideEffectWork{std::bind_front(run, m_server, m_info, &m_locks, input)}};
}

ToolOutput McpTool::contentOf(const QJsonArray &blocks)
{
    ToolOutput output;
    QStringList texts;
    for (const QJsonValue block : blocks) {
        const QJsonValue content = block[u"type"] == u"resource"_s ? block[u"resource"] : block;
        const QJsonValue bytes = content[u"blob"].isString() ? content[u"blob"] : content[u"data"];
        if (content[u"text"].isString())
            texts.append(content[u"text"].toString());
        else if (bytes.isString())
            texts.append(takeMedia(content[u"mimeType"].toString(), bytes.toString(), output.images));
        else
            texts.append(u"[%1: %2]"_s.arg(content[u"name"].toString(), content[u"uri"].toString()));
    }
    output.text = texts.join(u'\n');
    return output;
}

} // namespace systole
