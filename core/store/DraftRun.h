#pragma once

#include "core/draft/DraftWorkspace.h"
#include "core/process/SessionSandbox.h"
#include "core/store/SessionPlan.h"
#include "core/transcript/Transcript.h"

#include <QCoreApplication>

namespace systole {

/// Mounts a session's draft for a program of the user's, and records what the program has changed. The
/// session is locked meanwhile. The methods block.
class DraftRun
{
    Q_DECLARE_TR_FUNCTIONS(DraftRun)

public:
    /// Creates the draft if the session has none. `words` are the program and its arguments.
    static Result<std::unique_ptr<DraftRun>> begin(const SessionChoice &choice, const QStringList &words,
                                                   const Locations &locations);

    DraftRun(const SessionPlan &plan, const Locations &locations);

    QString sessionId() const { return m_plan.id; }
    QString root() const { return m_plan.project.root; }
    const OverlayPtr &overlay() const { return m_draft->overlay(); }

    /// Ends the processes that the program has left in the draft. Returns true if there were any.
    bool endLeftovers() const { return overlay()->endProcesses(); }
    /// Records the program's changes, and returns the draft's review. Removes a draft that holds no work.
    Result<ReviewRequest> finish();

private:
    Result<void> mount();
    Result<void> record(const QStringList &words);

    SessionPlan m_plan;
    Locations m_locations;
    SystemClock m_clock;
    Transcript m_transcript;
    SessionSandbox m_sandbox;
    std::unique_ptr<Draft> m_draft;
    ChangeRecorder m_recorder;
};

} // namespace systole
