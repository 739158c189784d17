#pragma once

#include "core/base/Async.h"
#include "core/calls/CheckedCall.h"

namespace systole {

/// Runs the permission checks and the related hooks for one tool call. Check a call just before it runs,
/// because an earlier call may have changed what a path resolves to.
class PermissionCheck : public QObject
{
    Q_OBJECT

public:
    /// Starts the check. The object that performs it is a child of `owner`, and deletes itself when done.
    static QFuture<Result<CheckedCall>> run(const ToolCall &call, const Invocation &invocation,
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
    Result<void> checkEditRevealsNothing() const;
    void classify();
    void finish(const Result<CheckedCall> &result);

    CheckedCall m_checked;
    ToolEnvironment m_environment;
    std::stop_token m_stop;
    Promise<Result<CheckedCall>> m_promise;
    std::optional<std::stop_callback<std::function<void()>>> m_onStop;
};

} // namespace systole
