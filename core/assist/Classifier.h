#pragma once

#include "core/context/SideRequest.h"
#include "core/loop/LoopState.h"
#include "core/permissions/Policy.h"

#include <stop_token>

namespace systole {

/// Answers the permission questions of auto mode with a model. That model sees the user's messages and the
/// agent's calls. It never sees results, where a file or a page could give it orders, nor the agent's prose,
/// which could talk it round.
class Classifier
{
public:
    Classifier(const SideRequest::Parts &parts, const Policy &policy, std::function<QueryConfig()> config);

    /// Returns the verdict on `call`. Anything but a clear yes is a denial. The future is empty if the user
    /// has to decide, which is the case after repeated denials. The request ends with `owner`.
    QFuture<std::optional<Verdict>> classify(const ToolCall &call, const std::stop_token &stop,
                                             QObject *owner);

    /// Takes over again after the questions have gone back to the user, and the user has approved one.
    void resume();

private:
    bool hasHandedBack() const;
    QString describe(const ToolCall &call) const;
    Verdict count(const Verdict &verdict);

    SideRequest::Parts m_parts;
    const Policy &m_policy;
    std::function<QueryConfig()> m_config;
    int m_consecutiveDenials = 0;
    int m_denials = 0;
};

} // namespace systole
