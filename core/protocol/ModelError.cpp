#include "core/protocol/ModelError.h"

#include "core/base/Text.h"
#include "core/protocol/Provider.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxDetailLength = 600;
/// A longer wait means a quota or a spending cap, which the user should hear of at once.
constexpr Milliseconds longestRetryWait = std::chrono::minutes(5);

class ErrorText
{
    Q_DECLARE_TR_FUNCTIONS(ModelError)

public:
    QString cause;
    QString advice;

    static ErrorText of(ModelError::Kind kind)
    {
        using enum ModelError::Kind;
        switch (kind) {
        case Network:
            return {tr("no connection"),
                    tr("The model's server could not be reached. Check that it runs, its address, your "
                       "network and any proxy.")};
        case Tls:
            return {tr("TLS error"),
                    tr("No secure connection could be made, so nothing was sent. If the server or a proxy "
                       "has a certificate of its own, name its authority's file in SSL_CERT_FILE. If the "
                       "server speaks no TLS, its address starts with http://.")};
        case Proxy:
            return {tr("proxy error"),
                    tr("The system's proxy did not let the request through. Check https_proxy and no_proxy, "
                       "or the desktop's proxy settings.")};
        case NoAddress:
            return {tr("no address"),
                    tr("The provider has no valid address. Give it one in Settings or, for "
                       "openai-compatible, in OPENAI_BASE_URL.")};
        case NoKey:
            return {tr("no key"), tr("There is no API key for this provider. Enter one in Settings.")};
        case SignedOut:
            return {tr("not signed in"),
                    tr("You are not signed in to ChatGPT. Sign in under Settings, or with: systole login")};
        case PlanLimit:
            return {tr("plan limit reached"),
                    tr("Paused: your ChatGPT plan has reached its limit for now. Send a message to go on "
                       "once it has room again. See %1")
                        .arg(planUsageUrl)};
        case NoModel:
            return {tr("no model"),
                    tr("No model is chosen for this provider. Pick one, or name it with --model.")};
        case Stalled:
            return {tr("the stream went silent"), tr("The server stopped answering. Try again.")};
        case MalformedStream:
            return {tr("broken response"),
                    tr("The server's response was broken, and was discarded. Try again.")};
        case RateLimited:
            return {tr("rate limited"),
                    tr("The provider's rate limit was reached. Wait a little and try again.")};
        case Overloaded:
            return {tr("provider overloaded"),
                    tr("The provider is overloaded. Try again, or pick another model.")};
        case Server:
            return {tr("server error"), tr("The provider reported an error of its own. Try again.")};
        case Authentication:
            return {tr("key refused"), tr("The API key was refused. Check it, or enter another.")};
        case Forbidden:
            return {tr("not allowed"),
                    tr("The provider's moderation, a guardrail of your account or your region bars this "
                       "request. The key is not the cause.")};
        case Billing:
            return {tr("billing problem"), tr("The account is out of credit or over its spending limit.")};
        case NotFound:
            return {tr("model not found"), tr("The server does not know this model or this address.")};
        case Redirected:
            return {
                tr("redirected"),
                tr("The server redirected the request. Systole sends your key only to the address that you "
                   "set: change that address if you trust the new one.")};
        case PromptTooLong:
            return {tr("conversation too long"),
                    tr("The conversation no longer fits the model's context window, even when compacted. "
                       "/clear starts afresh.")};
        case MediaRejected:
            return {tr("image refused"), tr("The provider refused an image in the conversation.")};
        case ThinkingRejected:
        case InvalidRequest:
            return {tr("request refused"), tr("The provider refused the request.")};
        case Refused:
            return {tr("declined"),
                    tr("The model declined to go on. Reword the request, or pick another model.")};
        }
        Q_UNREACHABLE();
    }
};

} // namespace

bool ModelError::isRetryable() const
{
    using enum Kind;
    constexpr std::array transient{Network, Proxy, Stalled, MalformedStream, RateLimited, Overloaded, Server};
    return kind != PlanLimit && retryAfter.value_or(Milliseconds()) <= longestRetryWait
        && serverAdvisesRetry.value_or(std::ranges::find(transient, kind) != transient.end()
                                       && httpStatus != 407);
}

QString ModelError::cause() const
{
    return ErrorText::of(kind).cause;
}

QString ModelError::explanation() const
{
    QStringList facts;
    if (httpStatus >= 300)
        facts.append(u"HTTP %1"_s.arg(httpStatus));
    if (!isBlank(detail))
        facts.append(abridged(detail.simplified(), maxDetailLength));
    if (retryAfter && *retryAfter > longestRetryWait)
        facts.append(ErrorText::tr("the server asks to wait %n minute(s)", nullptr,
                                   int(*retryAfter / std::chrono::minutes(1))));
    const QString advice = ErrorText::of(kind).advice;
    return facts.isEmpty() ? advice : u"%1 (%2)"_s.arg(advice, facts.join(u": "));
}

} // namespace systole
