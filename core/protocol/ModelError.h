#pragma once

#include "core/base/Clock.h"

#include <optional>

namespace systole {

/// Describes why a request to a model failed.
struct ModelError {
    enum class Kind {
        Network,
        Tls,
        Proxy,
        Stalled, ///< The server sent nothing for too long.
        MalformedStream,
        RateLimited,
        Overloaded,
        Server,
        Authentication,
        Forbidden, ///< The key is good, but a policy or the user's region bars the request.
        Billing,
        NotFound,
        Redirected,
        PromptTooLong,
        MediaRejected,
        ThinkingRejected,
        InvalidRequest,
        Refused, ///< The model declined to answer.
        NoAddress,
        NoKey,
        NoModel,
        SignedOut, ///< The user has not signed in to their plan, or the sign-in has ended.
        PlanLimit
    };

    Kind kind = Kind::Server;
    QString detail; ///< The error text from the server or the operating system.
    int httpStatus = 0; ///< 0 if no HTTP response arrived.
    std::optional<Milliseconds> retryAfter;
    std::optional<bool> serverAdvisesRetry; ///< If set, isRetryable() prefers it to judging by `kind`.
    std::optional<int> namedLimit; ///< The context window, if the server named it.
    bool limitIncludesOutput = false; ///< If true, the prompt alone may still fit in the context window.
    std::optional<int>
        affordableOutput; ///< The output limit that the account's credit covers, if the server named it.
    bool optionWasDropped = false; ///< True if the server refused an option that the next attempt leaves out.

    bool isRetryable() const;
    /// Returns true if the user has to fix the error in the provider's settings.
    bool needsSetUp() const
    {
        return kind == Kind::Authentication || kind == Kind::NoKey || kind == Kind::NoAddress
            || kind == Kind::SignedOut;
    }
    bool anotherModelMayHelp() const { return kind == Kind::Overloaded || kind == Kind::NotFound; }

    /// Returns the cause in a few words, such as "provider overloaded".
    QString cause() const;

    /// Returns a message that tells the user what went wrong and what to do about it.
    QString explanation() const;

    bool operator==(const ModelError &) const = default;
};

} // namespace systole
