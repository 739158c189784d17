#pragma once

#include "core/base/Async.h"
#include "core/tools/Clearance.h"

namespace systole {

/// Takes one call through the permission chain and the hooks that are part of it. Do that just before the
/// call runs: an earlier one may have changed where a path leads.
class CallGate : public QObject
{
    Q_OBJECT

public:
    static QFuture<Result<Clearance>> clear(const ToolCall &call, const Invocation &invocation,
                                            const ToolEnvironment &environment, const std::stop_token &stop,
                                            QObject *owner);

private:
    using Step = void (CallGate::*)();

    CallGate(const Clearance &start, const ToolEnvironment &environment, std::stop_token stop,
             QObject *owner);

    void examine(Step next);
    void examineDeletions(Step next);
    void askHooks(HookEvent event, Step next);
    void askPreToolUseHooks();
    void askPermissionHooks();
    void conclude();
    Verdict judgeWith(const Policy &policy) const;
    Result<void> checkEditIsNoRead() const;
    void finish(const Result<Clearance> &result);

    Clearance m_clearance;
    ToolEnvironment m_environment;
    std::stop_token m_stop;
    Promise<Result<Clearance>> m_promise;
};

} // namespace systole
