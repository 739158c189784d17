#pragma once

#include "core/base/Async.h"
#include "core/calls/CheckedCall.h"

namespace systole {

/// Takes one call through the permission chain and the hooks that are part of it. Do that just before the
/// call runs: an earlier one may have changed where a path leads.
class PermissionCheck : public QObject
{
    Q_OBJECT

public:
    static QFuture<Result<CheckedCall>> clear(const ToolCall &call, const Invocation &invocation,
                                              const ToolEnvironment &environment, const std::stop_token &stop,
                                              QObject *owner);

private:
    using Step = void (PermissionCheck::*)();

    PermissionCheck(const CheckedCall &start, const ToolEnvironment &environment, std::stop_token stop,
                    QObject *owner);

    void examine(Step next);
    void examineDeletions(Step next);
    void askHooks(HookEvent event, Step next);
    void askPreToolUseHooks();
    void askPermissionHooks();
    void conclude();
    Verdict evaluateWith(const Policy &policy) const;
    Result<void> checkEditIsNoRead() const;
    void finish(const Result<CheckedCall> &result);

    CheckedCall m_checked;
    ToolEnvironment m_environment;
    std::stop_token m_stop;
    Promise<Result<CheckedCall>> m_promise;
    std::optional<std::stop_callback<std::function<void()>>> m_onStop;
};

} // namespace systole
