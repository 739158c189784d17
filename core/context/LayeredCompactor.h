#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/context/Compactor.h"
#include "core/context/SessionSummarizer.h"

namespace systole {

/// Executes the plans of the context layers: it requests summaries, runs the compaction hooks, and
/// re-attaches the context that the model still needs.
class LayeredCompactor final : public Compactor
{
    Q_OBJECT

public:
    static constexpr int failuresToSwitchOff = 3;

    LayeredCompactor(const SideRequest::Parts &parts, const ToolEnvironment &tools);

    QFuture<CompactionResult> run(const CompactionJob &job) override;
    void cancel() override;
    void retryNow() override;
    void noteAnswered(const ModelRequest &request, const ContextLimits &limits) override;

private:
    bool isSwitchedOff() const { return m_consecutiveFailures >= failuresToSwitchOff; }

    void nextLayer();
    void compact(const Boundary &plan);
    void summarise(const Boundary &plan);
    void noteFailure(const QString &reason);
    void countFailure(const QString &reason);
    void commit(const Boundary &boundary);
    void reattachTask();
    void reattach(const Boundary &boundary, qint64 tokensBefore);
    void runClosingHooks(const Boundary &boundary);
    void finish();

    template <typename T, typename Receiver>
    void await(const QFuture<T> &future, const Receiver &receiver)
    {
        whenFinished(future, this, m_stop.get_token(), receiver);
    }

    SideRequest::Parts m_parts;
    ToolEnvironment m_tools;
    SessionSummarizer m_memory;
    int m_consecutiveFailures = 0;

    CompactionJob m_job;
    CompactionResult m_result;
    bool m_triedCollapse = false;
    bool m_triedCompaction = false;
    std::stop_source m_stop;
    LaterPtr<SideRequest> m_request;
    Promise<CompactionResult> m_promise;
};

} // namespace systole
