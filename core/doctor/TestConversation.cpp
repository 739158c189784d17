#include "core/doctor/TestConversation.h"

#include "core/base/NewId.h"
#include "core/base/Resources.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using enum Diagnosis::State;

constexpr int outputLimit = 4000;
/// This many lines make about 6,000 tokens. Some models cache no prompt below 4,096.
constexpr int paddingLines = 600;
constexpr Usage likelyUsage{.uncachedInput = 13'000, .output = 1000};
constexpr QLatin1StringView lockerContent("marmalade");

PromptPrefix prefixFor(const ModelInfo &model)
{
    QString system = QString::fromUtf8(resourceBytes(u"prompts/doctor.md"_s));
    // A self-hosted model may have a small context window, and its cache saves no money.
    for (int line = 1; line <= paddingLines && !model.isSelfHosted(); ++line)
        system += u"\nLine %1 of the list is left blank."_s.arg(line);
    return {{system},
            {{u"open_locker"_s, u"Says what the locker with this number holds."_s,
              R"({"type":"object","properties":{"number":{"type":"integer"}},"required":["number"]})"}}};
}

} // namespace

TestConversation::TestConversation(KeyStore &keys, const ModelInfo &model, QObject *parent)
    : QObject(parent)
    , m_client(keys, m_clock)
    , m_request{.model = model}
{
}

QString TestConversation::offerFor(const ModelInfo &model)
{
    QString offer = tr("A test conversation sends two requests to %1, with nothing from your projects.")
                        .arg(model.id.isEmpty() ? model.provider.title : model.name);
    if (model.isSelfHosted())
        return offer;
    return offer + u' '
        + (model.prices
               ? tr("It costs about $%1.").arg(std::max(0.01, model.prices->costOf(likelyUsage)), 0, 'f', 2)
               : tr("It uses about %L1 tokens.").arg(likelyUsage.uncachedInput + likelyUsage.output));
}

QFuture<Diagnoses> TestConversation::play()
{
    whenFinished(m_client.describe(m_request.model, CachePolicy::Fresh), this,
                 [this](const Description &model) {
                     if (model)
                         askForCall(*model);

                     else
                         finish({{tr("Conversation"), Failed, model.error().explanation()}});
                 });
    return m_promise.future();
}

void TestConversation::askForCall(const ModelInfo &model)
{
    m_request = {.model = model,
                 .prefix = prefixFor(model),
                 .maxOutputTokens = std::min({outputLimit, model.maxOutput, model.contextWindow / 2})};
    if (!model.vendor.isEmpty())
        m_request.effort = Effort::High;
    add({.blocks = {{Text{
             u"Work out the smallest prime above 17 times 23, and open the locker with that number. Then tell me in three sentences what is in it."_s}}}});
    send(tr("Conversation"), &TestConversation::answerCall);
}

void TestConversation::answerCall(const Reply &reply)
{
    const ModelInfo &model = m_request.model;
    m_diagnoses.append(
        {tr("Conversation"), Passed,
         model.windowIsGuessed
             ? tr("%1 answers. Its context window is unknown, so set “contextWindow”.").arg(model.id)
             : tr("%1 answers, with a context window of %L2 tokens.")
                   .arg(model.id)
                   .arg(model.contextWindow)});
    const QList<ToolCall> calls = reply.message.toolCalls();
    if (calls.isEmpty() || calls.first().malformed) {
        finish({{tr("Tool call"), Failed,
                 tr("The model made no valid call, so it cannot read or edit files. Pick a model that can "
                    "call tools, or switch on tool calling in its server.")}});
        return;
    }
    m_sendsThinking = std::ranges::any_of(
        reply.message.blocks, [](const Block &block) { return block.as<Thinking>() && block.native; });
    Message message = reply.message;
    message.provider = model.provider.name;
    add(message);
    for (const ToolCall &call : calls)
        add({.author = Author::Tool,
             .blocks = {{ToolResult{call.id, u"A jar of %1."_s.arg(lockerContent)}}}});
    send(m_sendsThinking ? tr("Thinking") : tr("Tool call"), &TestConversation::judgeAnswer);
}

void TestConversation::judgeAnswer(const Reply &reply)
{
    const bool sawResult = reply.message.text().contains(lockerContent, Qt::CaseInsensitive);
    finish({{tr("Tool call"), sawResult ? Passed : Warning,
             sawResult ? tr("The model called a tool and used its result.")
                       : tr("The model called a tool, but its answer ignores the result. The server may drop "
                            "results, or the model may be too weak.")},
            streaming(),
            {tr("Thinking"), m_sendsThinking ? Passed : Skipped,
             m_sendsThinking ? tr("The server took the model's thinking back.") : tr("The model sent none.")},
            caching(reply.message.usage)});
}

void TestConversation::send(const QString &subject, Step next)
{
    m_textDeltas = 0;
    m_call.reset(new ModelCall(m_client, m_clock, m_request, {.maxRetries = 1}));
    m_call->setParent(this);
    connect(m_call.get(), &ModelCall::received, this, [this](const StreamEvent &event) {
        if (const auto *delta = std::get_if<Delta>(&event);
            delta && delta->kind == Delta::Kind::Text && !delta->text.isEmpty())
            ++m_textDeltas;
    });
    connect(m_call.get(), &ModelCall::usageReported, this,
            [this](const UsageRecord &record) { m_spent += record; });
    connect(m_call.get(), &ModelCall::completed, this, next);
    connect(m_call.get(), &ModelCall::failed, this,
            [this, subject](const ModelError &error) { finish({{subject, Failed, error.explanation()}}); });
    m_call->start();
}

void TestConversation::add(Message message)
{
    message.id = newId();
    m_request.messages.append(std::make_shared<const Message>(std::move(message)));
}

Diagnosis TestConversation::streaming() const
{
    if (m_textDeltas > 1)
        return {tr("Streaming"), Passed, tr("The answer came in %1 pieces.").arg(m_textDeltas)};
    return {tr("Streaming"), Warning,
            tr("The answer came in one piece, so nothing shows until each response is complete. Switch on "
               "streaming in the gateway.")};
}

Diagnosis TestConversation::caching(const Usage &usage) const
{
    const QString subject = tr("Prompt cache");
    if (usage.cacheRead > 0)
        return {subject, Passed,
                tr("%L1 of %L2 tokens came from it.").arg(usage.cacheRead).arg(usage.promptSize())};
    if (m_request.model.isSelfHosted())
        return {subject, Skipped, tr("The server reports no use of it.")};
    // Claude's cache is asked for and dependable. Other vendors' caches may miss.
    if (m_request.model.id.contains(u"claude"))
        return {subject, Failed,
                tr("Nothing came from it, so sessions cost several times as much. A gateway must pass on "
                   "“cache_control”, and send a session's requests to one account.")};
    return {subject, Warning, tr("Nothing came from it. If that is so each time, long sessions cost more.")};
}

void TestConversation::finish(const Diagnoses &last)
{
    // A server may quote the path of its address, which can hold a tenant's secret.
    const QString path = m_request.model.provider.serverUrl({}).path().chopped(1);
    for (Diagnosis diagnosis : last) {
        if (!path.isEmpty())
            diagnosis.text.replace(path, u"/…"_s);
        m_diagnoses.append(diagnosis);
    }
    if (m_spent.dollars.value_or(0) > 0)
        m_diagnoses.append({tr("Cost"), Passed, u"$%1"_s.arg(m_spent.dollars.value_or(0), 0, 'f', 4)});
    m_promise.resolve(m_diagnoses);
}

} // namespace systole
