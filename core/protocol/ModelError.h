#pragma once

#include "core/base/Clock.h"

#include <optional>

namespace systole {

struct ModelError {
    enum class Kind {
        Network,
        Tls,
        Proxy,
        Stalled,
        MalformedStream,
        RateLimited,
        Overloaded,
        Server,
        Authentication,
        Billing,
        NotFound,
        Redirected,
        PromptTooLong,
        MediaRejected,
        ThinkingRejected,
        InvalidRequest,
        Refused,
        NoAddress,
        NoKey,
        NoModel
    };

    Kind kind = Kind::Server;
    QString detail; ///< In the server's or the system's words.
    int httpStatus = 0; ///< 0 without an answer.
    std::optional<Milliseconds> retryAfter;
    std::optional<bool> serverAdvisesRetry;
    std::optional<int> namedLimit; ///< The context window, if the server named it.
    bool limitIncludesOutput = false; ///< So the prompt alone may fit.
    bool isMended = false; ///< It was about an option, which the next attempt goes without.

    bool isRetryable() const;
    /// Whether it is for the provider's settings to mend.
    bool needsSetUp() const
    {
        return kind == Kind::Authentication || kind == Kind::NoKey || kind == Kind::NoAddress;
    }
    bool anotherModelMayHelp() const { return kind == Kind::Overloaded || kind == Kind::NotFound; }

    /// A few words, such as "provider overloaded".
    QString cause() const;

    /// For the user: what went wrong, and what to do about it.
    QString explanation() const;

    bool operator==(const ModelError &) const = default;
};

} // namespace systole
