#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Event.h"
#include "core/protocol/RewindChoice.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// Takes files, the conversation or both back to an earlier point. A rewind is such a point itself.
class Rewinder : public QObject
{
    Q_OBJECT

public:
    /// `project` is the real files, also while `tools` work on a draft.
    Rewinder(Transcript &transcript, Workspace &project, const ToolEnvironment &tools);

    bool isBusy() const { return m_busy; }

    /// Those of the conversation as it stands, the oldest first.
    QList<RewindPoint> points() const;
    QFuture<Result<RewindPlan>> plan(const QString &pointId, bool withJobs) const;

    /// While the loop is idle. If the files cannot be written, nothing changes.
    QFuture<Result<void>> rewind(const RewindChoice &choice);

signals:
    void rewound(const systole::Rewound &event, const systole::RewindChoice &choice,
                 const systole::RewindPoint &point);

private:
    Transcript &m_transcript;
    Workspace &m_project;
    ToolEnvironment m_tools;
    bool m_busy = false;
};

} // namespace systole
