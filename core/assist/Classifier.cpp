#include "core/assist/Classifier.h"

#include "core/base/Async.h"
#include "core/base/Json.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxConsecutiveDenials = 3;
constexpr int maxDenials = 20;
constexpr int verdictTokens = 2048; ///< Most of this budget is for models that always think.
constexpr int verdictRetries = 2;
constexpr qsizetype maxEarlierCalls = 40;
constexpr qsizetype maxEarlierCallLength = 2000;
constexpr qsizetype maxReasonLength = 400;

/// Returns one line of JSON, so that no text can pass itself off as another entry.
QString entryOf(const QString &kind, const QJsonValue &value)
{
    return QString::fromUtf8(toJson(QJsonObject{{kind, value}}));
}

QJsonObject withoutDescription(const ToolCall &call)
{
    QJsonObject input = call.input;
    if (call.name == u"Bash")
        input.remove(u"description");
    return {{u"tool"_s, call.name}, {u"input"_s, input}};
}

Verdict denial(const QString &reason)
{
    return {.outcome = Permission::Deny, .step = Verdict::Step::Classifier, .reason = reason};
}

Verdict verdictIn(const Reply &reply)
{
    const QString text = reply.message.text().trimmed();
    const QString word = text.section(u'\n', 0, 0).trimmed();
    const QString reason = abridged(text.section(u'\n', 1).simplified(), maxReasonLength);
    if (reply.stop == StopReason::EndTurn && word == u"ALLOW")
        return {.outcome = Permission::Allow, .step = Verdict::Step::Classifier, .reason = reason};
    return denial(word == u"BLOCK" && !reason.isEmpty() ? reason
                                                        : u"The deciding model gave no clear answer."_s);
}

} // namespace

Classifier::Classifier(const SideRequest::Parts &parts, const Policy &policy,
                       std::function<QueryConfig()> config)
    : m_parts(parts)
    , m_policy(policy)
    , m_config(std::move(config))
{
}

QFuture<std::optional<Verdict>> Classifier::classify(const ToolCall &call, const std::stop_token &stop,
                                                     QObject *owner)
{
    if (hasHandedBack() || stop.stop_requested())
        return readyFuture(std::optional<Verdict>());

    const QueryConfig config = m_config();
    const ModelRequest request{
        .model = config.model,
        .prefix = {{promptText(u"classifier"_s)}},
        .messages = {std::make_shared<const Message>(Message{.blocks = {{Text{describe(call)}}}})},
        .maxOutputTokens = verdictTokens,
        .effort = Effort::Low,
        .source = QuerySource::Classifier};
    auto *asking =
        new ModelCall(m_parts.model, m_parts.clock, request, {std::min(config.maxRetries, verdictRetries)});
    asking->setParent(owner);

    const Promise<std::optional<Verdict>> promise;
    const auto onStop = std::make_shared<std::stop_callback<std::function<void()>>>(stop, [asking, promise] {
        asking->abort();
        promise.resolve(std::nullopt);
    });
    QObject::connect(asking, &ModelCall::usageReported, &m_parts.transcript,
                     [this](const UsageRecord &usage) { m_parts.transcript.append(usage); });
    QObject::connect(asking, &ModelCall::completed, asking,
                     [this, promise](const Reply &reply) { promise.resolve(count(verdictIn(reply))); });
    QObject::connect(asking, &ModelCall::failed, asking, [this, promise, onStop](const ModelError &error) {
        promise.resolve(count(denial(u"The deciding model could not be asked: %1."_s.arg(error.cause()))));
    });
    asking->start();
    return promise.future();
}

void Classifier::resume()
{
    m_consecutiveDenials = 0;
    m_denials = m_denials < maxDenials ? m_denials : 0;
}

bool Classifier::hasHandedBack() const
{
    return m_policy.canAsk && (m_consecutiveDenials >= maxConsecutiveDenials || m_denials >= maxDenials);
}

QString Classifier::describe(const ToolCall &call) const
{
    static const QStringList lookups{u"Read"_s, u"Glob"_s, u"Grep"_s, u"TodoWrite"_s};
    QStringList entries{entryOf(u"pending"_s, withoutDescription(call))};
    qsizetype calls = 0;
    bool isEarlier =
        std::ranges::none_of(m_parts.transcript.projection().messages(), [&call](const MessagePtr &message) {
            return std::ranges::count(message->toolCalls(), call.id, &ToolCall::id) > 0;
        });
    for (const MessagePtr &message : m_parts.transcript.projection().messages() | std::views::reverse) {
        // An attachment is a file's text, and not the user's own words.
        if (message->author == Author::User && message->attachment.isEmpty())
            entries.prepend(entryOf(u"user"_s, message->text()));
        if (!message->report.userNote.isEmpty())
            entries.prepend(entryOf(u"user"_s, message->report.userNote));
        const QList<ToolCall> made = message->toolCalls();
        for (const ToolCall &each : made | std::views::reverse) {
            if (isEarlier && !lookups.contains(each.name) && ++calls <= maxEarlierCalls)
                entries.prepend(
                    abridged(entryOf(u"earlier"_s, withoutDescription(each)), maxEarlierCallLength));
            isEarlier |= each.id == call.id;
        }
    }
    entries.prepend(entryOf(u"project"_s, m_policy.workFolders.first()));
    return entries.join(u'\n');
}

Verdict Classifier::count(const Verdict &verdict)
{
    const bool isDenied = verdict.outcome == Permission::Deny;
    m_consecutiveDenials = isDenied ? m_consecutiveDenials + 1 : 0;
    m_denials += isDenied ? 1 : 0;
    return verdict;
}

} // namespace systole
