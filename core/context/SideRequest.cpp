#include "core/context/SideRequest.h"

#include "core/base/Text.h"
#include "core/context/Round.h"

#include <QSet>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxTries = 3;
constexpr int maxAnswerTokens = 20'000;

int answerTokens(const ModelInfo &model, const Projection &projection)
{
    const ContextLimits limits = limitsFor(model, projection);
    const int room = int(limits.window - limits.blocking);
    return std::min({maxAnswerTokens, model.maxOutput, room});
}

/// Returns the word limit for the answer, which leaves half of the output tokens for thinking.
int wordLimit(const ModelRequest &request, const Projection &projection)
{
    return answerTokens(request.model, projection) / 4;
}

} // namespace

SideRequest::SideRequest(const Parts &parts, const ModelRequest &request, const QString &question,
                         const ModelCall::Options &options)
    : m_parts(parts)
    , m_request(request)
    , m_question(std::make_shared<const Message>(
          noteToModel(u"%1\n\nUse at most %2 words, and fewer if they do."_s.arg(
              question, QString::number(wordLimit(request, parts.transcript.projection()))))))
    , m_options(options)
{
}

void SideRequest::start()
{
    const Projection &projection = m_parts.transcript.projection();
    const ModelInfo &model = m_request.model;
    const ContextLimits limits = limitsFor(model, projection);
    const qint64 fixed =
        projection.tokens() - projection.tokensOf(projection.messages()) + projection.tokensOf({m_question});
    const qint64 room = (limits.window + limits.blocking) / 2 - fixed;
    const qint64 size = projection.tokensOf(m_request.messages);
    if (m_tries++ > 0 || size > room)
        shrinkTo(std::min(limits.autocompact - fixed, m_tries > 1 ? size * 2 / 3 : size));
    send();
}

void SideRequest::send()
{
    ModelRequest request = m_request;
    request.messages.append(m_question);
    request.maxOutputTokens = answerTokens(request.model, m_parts.transcript.projection());
    m_call = makeChild<ModelCall>(this, m_parts.model, m_parts.clock, request, m_options);
    connect(m_call.get(), &ModelCall::usageReported, this,
            [this](const UsageRecord &usageRecord) { m_parts.transcript.append(usageRecord); });
    connect(m_call.get(), &ModelCall::attemptFailed, this, &SideRequest::retryScheduled);
    connect(m_call.get(), &ModelCall::failed, this, &SideRequest::handleFailure);
    connect(m_call.get(), &ModelCall::completed, this, &SideRequest::handleReply);
    m_call->start();
}

void SideRequest::handleReply(const Reply &reply)
{
    const QString text = reply.message.text();
    if (reply.stop == StopReason::Refusal) {
        handleFailure({ModelError::Kind::Refused, reply.stopDetail});
    } else if (text.contains(u"</summary>")) {
        emit finished(text);
    } else if (reply.stop == StopReason::ContextFull) {
        handleFailure({ModelError::Kind::PromptTooLong});
    } else if (!reply.message.toolCalls().isEmpty() && std::exchange(m_request.mayCallTools, false)) {
        // Tool calls are not forbidden from the start, because that would invalidate the prompt cache.
        send();
    } else {
        // An answer truncated by the output limit is still better than a conversation that cannot continue.
        emit finished(
            isBlank(text)
                ? Answer(std::unexpect, ModelError{ModelError::Kind::MalformedStream, u"it holds no text"_s})
                : text);
    }
}

void SideRequest::retryNow()
{
    m_call->retryNow();
}

void SideRequest::abort()
{
    m_call->abort();
}

void SideRequest::shrinkTo(qint64 tokens)
{
    // Earlier summaries and the user's messages carry the most information per token, so are dropped last.
    const Projection &projection = m_parts.transcript.projection();
    QList<Round> rounds = roundsOf(projection.after({Boundary::Cause::Snip}).messages());
    QSet<QString> asked;
    for (const MessagePtr &message : std::as_const(m_request.messages))
        asked.insert(message->id);
    rounds.removeIf([&asked](const Round &round) { return !asked.contains(round.messages.first()->id); });
    qint64 size = 0;
    for (const Round &round : std::as_const(rounds))
        size += projection.tokensOf(round.messages);
    for (const bool anyAuthor : {false, true}) {
        rounds.removeIf([&](const Round &round) {
            const bool isDropped = size > tokens && (anyAuthor || round.author() == Author::Model);
            size -= isDropped ? projection.tokensOf(round.messages) : 0;
            return isDropped;
        });
    }
    m_request.messages = {std::make_shared<const Message>(
        noteToModel(u"The oldest steps of this conversation are left out here."_s))};
    for (const Round &round : std::as_const(rounds))
        m_request.messages += round.messages;
}

void SideRequest::handleFailure(const ModelError &error)
{
    if (error.namedLimit)
        m_parts.transcript.append(namedLimit(m_request.model, *error.namedLimit));
    if (error.kind == ModelError::Kind::PromptTooLong && m_tries < maxTries)
        start();
    else
        emit finished(std::unexpected(error));
}

QString summaryIn(const QString &answer)
{
    const QString opening = u"<summary>"_s;
    const qsizetype start = answer.indexOf(opening);
    const QString rest = start < 0 ? answer : answer.sliced(start + opening.size());
    const QString summary = rest.left(rest.lastIndexOf(u"</summary>")).trimmed();
    return summary.isEmpty() ? answer : summary;
}

} // namespace systole
