#include "core/context/Snip.h"

#include "core/base/Json.h"
#include "core/base/Text.h"

#include <QSet>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int keptResponses = 3;

bool isReadOnly(const ToolCall &call)
{
    return call.name == u"Read" || call.name == u"Grep" || call.name == u"Glob";
}

/// Returns a key that is equal for calls that yield the same information, of which only the newest matters.
/// The key is empty if no later call can supersede this call.
QByteArray keyOf(const ToolCall &call)
{
    if (call.name == u"TodoWrite")
        return call.name.toUtf8();
    return isReadOnly(call) ? call.name.toUtf8() + toJson(call.input) : QByteArray();
}

bool isObsolete(const ToolCall &call, const Message &result, const QSet<QByteArray> &laterKeys)
{
    const bool deadEnd =
        result.report.outcome == ToolOutcome::Failed && (isReadOnly(call) || call.name == u"Edit");
    return result.report.userNote.isEmpty()
        && (deadEnd || (result.report.outcome == ToolOutcome::Succeeded && laterKeys.contains(keyOf(call))));
}

} // namespace

QStringList obsoleteMessages(const QList<Round> &rounds)
{
    QStringList ids;
    QSet<QByteArray> laterKeys;
    int laterResponses = 0;
    for (const Round &round : rounds | std::views::reverse) {
        if (round.author() != Author::Model)
            continue;
        const Message &response = *round.messages.first();
        const QList<ToolCall> calls = response.toolCalls();
        const bool spent = std::ranges::all_of(
            calls, [&](const ToolCall &call) { return isObsolete(call, *round.resultOf(call), laterKeys); });
        if (laterResponses++ >= keptResponses && spent && !calls.isEmpty() && isBlank(response.text()))
            ids += round.ids();
        for (const ToolCall &call : calls) {
            if (const QByteArray key = keyOf(call);
                !key.isEmpty() && round.resultOf(call)->report.outcome == ToolOutcome::Succeeded)
                laterKeys.insert(key);
        }
    }
    return ids;
}

} // namespace systole
