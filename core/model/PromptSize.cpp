#include "core/model/PromptSize.h"

#include "core/base/Json.h"
#include "core/base/Overloaded.h"
#include "core/conversation/TokenEstimate.h"

#include <ranges>

namespace systole {
namespace {

constexpr qint64 templateTokensPerMessage = 100;
constexpr qint64 mostTokensPerImage = 8000;
/// No server has a smaller context window, so a lower count does not indicate truncation.
constexpr qint64 smallestTruncation = 1000;
/// This is twice the ratio of ordinary text and code.
constexpr qint64 mostBytesPerToken = 2 * qint64(bytesPerToken);

qint64 bytesOf(const PromptPrefix &prefix)
{
    qint64 bytes = prefix.system.join(u'\n').toUtf8().size();
    for (const ToolDefinition &tool : prefix.tools)
        bytes += tool.name.size() + tool.description.toUtf8().size() + tool.schema.size();
    return bytes;
}

/// Returns the message's size without images and without thinking, which chat templates may omit.
qint64 bytesOf(const Message &message)
{
    qint64 bytes = 0;
    for (const Block &block : message.blocks)
        bytes += std::visit(Overloaded{[](const Text &text) { return text.text.toUtf8().size(); },
                                       [](const ToolCall &call) { return toJson(call.input).size(); },
                                       [](const ToolResult &result) { return result.text.toUtf8().size(); },
                                       [](const auto &) { return qsizetype(0); }},
                            block.content);
    return bytes;
}

qint64 imagesIn(const Message &message)
{
    return message.result() ? message.result()->images.size()
                            : std::ranges::count_if(message.blocks, &Block::as<Image>);
}

} // namespace

qint64 tokenUpperBound(const ModelRequest &request)
{
    qint64 tokens = 0;
    for (const MessagePtr &next : request.messages | std::views::reverse) {
        const Message &message = *next;
        tokens += templateTokensPerMessage + bytesOf(message) + imagesIn(message) * mostTokensPerImage
            + message.usage.output;
        if (!message.isBeforeBoundary && message.usage.promptSize() > 0)
            return tokens + message.usage.promptSize();
    }
    return tokens + bytesOf(request.prefix) + templateTokensPerMessage * (request.prefix.tools.size() + 1);
}

Usage estimatedUsage(const ModelRequest &request, qint64 outputTokens)
{
    Usage usage{.output = outputTokens};
    for (auto next = request.messages.rbegin(); next != request.messages.rend() && usage.cacheRead == 0;
         ++next) {
        usage.uncachedInput += estimateTokens(**next);
        usage.cacheRead = (*next)->isBeforeBoundary ? 0 : (*next)->usage.promptSize();
    }
    usage.uncachedInput += usage.cacheRead == 0 ? estimateTokens(request.prefix) : 0;
    return usage;
}

bool seemsTruncated(const ModelRequest &request, const Usage &usage)
{
    if (!request.model.windowIsGuessed || usage.promptSize() < smallestTruncation)
        return false;
    qint64 bytes = bytesOf(request.prefix);
    for (const MessagePtr &message : request.messages)
        bytes += bytesOf(*message);
    return usage.promptSize() * mostBytesPerToken < bytes;
}

} // namespace systole
