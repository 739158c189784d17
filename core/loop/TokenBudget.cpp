#include "core/loop/TokenBudget.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr double sufficientFraction = 0.9;
constexpr int minContinuations = 3;
constexpr qint64 smallGain = 500;

} // namespace

std::optional<TokenBudget> TokenBudget::askedIn(const QString &prompt)
{
    static const QRegularExpression amount(uR"((?:\A|\s)\+(\d{1,4}(?:\.\d+)?)([km])\z)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = amount.match(prompt.trimmed().right(40));
    const double tokens = match.captured(1).toDouble() * (match.captured(2).toLower() == u'm' ? 1e6 : 1e3);
    return tokens > 0 ? std::optional(TokenBudget{qRound64(tokens)}) : std::nullopt;
}

TokenBudget::Verdict TokenBudget::evaluate(qint64 spent) const
{
    if (spent >= sufficientFraction * target)
        return Verdict::Met;
    return continuations >= minContinuations && lastGain < smallGain && spent - spentAtLastStop < smallGain
        ? Verdict::Stalled
        : Verdict::Continue;
}

TokenBudget TokenBudget::continuedAt(qint64 spent) const
{
    return {target, continuations + 1, spent, spent - spentAtLastStop};
}

} // namespace systole
