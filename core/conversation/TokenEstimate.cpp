#include "core/conversation/TokenEstimate.h"

#include "core/base/Json.h"
#include "core/base/Overloaded.h"

namespace systole {
namespace {

constexpr qint64 tokensPerImage = 2000;
constexpr qint64 tokensPerBlock = 10;

qint64 estimateBlock(const Block &block)
{
    if (block.native)
        return block.native->json.size() / bytesPerToken;
    return std::visit(
        Overloaded{[](const Image &) { return tokensPerImage; },
                   [](const ToolCall &call) { return qint64(toJson(call.input).size() / bytesPerToken); },
                   [](const ToolResult &result) {
                       return estimateTokens(result.text) + result.images.size() * tokensPerImage;
                   },
                   [](const Opaque &) { return qint64(0); },
                   [](const auto &words) { return estimateTokens(words.text); }},
        block.content);
}

} // namespace

qint64 estimateTokens(QStringView text)
{
    // Non-ASCII text costs more: a three-byte character is about a whole token.
    const qint64 extraBytes = text.toUtf8().size() - text.size();
    return text.size() / bytesPerToken + extraBytes * 3 / 8;
}

qint64 estimateTokens(const Message &message)
{
    qint64 tokens = 0;
    for (const Block &block : message.blocks)
        tokens += tokensPerBlock + estimateBlock(block);
    // The visible thinking is only a summary of the thinking that the context holds.
    return std::ranges::any_of(message.blocks, &Block::as<Thinking>) ? std::max(tokens, message.usage.output)
                                                                     : tokens;
}

qint64 estimateTokens(const PromptPrefix &prefix)
{
    qint64 tokens = estimateTokens(prefix.system.join(u'\n'));
    for (const ToolDefinition &tool : prefix.tools)
        tokens += tokensPerBlock + estimateTokens(tool.description) + tool.schema.size() / bytesPerToken;
    return tokens;
}

} // namespace systole
