#include "core/shell/Nesting.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns how deeply `line` nests. The first group of `tokens` opens a level, and the second group closes a
/// level.
int depthOf(const QString &line, const QRegularExpression &tokens)
{
    int depth = 0;
    int deepest = 0;
    for (const QRegularExpressionMatch &token : tokens.globalMatch(line)) {
        depth = token.hasCaptured(1) ? depth + 1 : std::max(0, depth - 1);
        deepest = std::max(deepest, depth);
    }
    return deepest;
}

int longestChainIn(const QString &line)
{
    static const QRegularExpression tokens(uR"(((?:&&|\|\|| \|(?=\s))\s*)|\\\n|([;\n]))"_s);
    int length = 0;
    int longest = 0;
    for (const QRegularExpressionMatch &token : tokens.globalMatch(line)) {
        length = token.hasCaptured(2) ? 0 : length + (token.hasCaptured(1) ? 1 : 0);
        longest = std::max(longest, length);
    }
    return longest;
}

} // namespace

Result<void> checkNesting(const QString &line)
{
    // With the usual stack size, bash crashes at between 1,500 and 2,000 nested substitutions.
    constexpr int maxBrackets = 1000;
    // These two together stay within what parseShell() accepts.
    constexpr int maxBlocks = 200;
    constexpr int maxChain = 400;
    static const QRegularExpression brackets(uR"(([({])|([)}]))"_s);
    static const QRegularExpression blocks(
        uR"(([;\n][ \t]*(?:then|do)\s|\bcase \S+ in\s)|\b(fi|done|esac|elif)\b)"_s);

    const auto refuse = [](const QString &cause, int limit) {
        return fail(
            ErrorKind::TooLarge,
            u"Not run: the command %1. Simplify it or, if that is data, put it in a file with Write."_s.arg(
                cause.arg(limit)));
    };
    if (depthOf(line, brackets) > maxBrackets)
        return refuse(u"nests parentheses or braces more than %1 deep"_s, maxBrackets);
    if (depthOf(line, blocks) > maxBlocks)
        return refuse(u"nests conditions or loops more than %1 deep"_s, maxBlocks);
    if (longestChainIn(line) > maxChain)
        return refuse(u"joins more than %1 commands with &&, || or |"_s, maxChain);
    return {};
}

} // namespace systole
