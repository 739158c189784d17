#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Event.h"
#include "core/protocol/ReviewResults.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// Runs the user's check command on a throwaway overlay that holds exactly the selected hunks of a review.
class CheckRunner : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        Locations locations;
        const Transcript &transcript;
        ToolEnvironment tools;
    };

    explicit CheckRunner(const Parts &parts);

    /// Returns the command that the user last ran in this project, and then the model's latest test command.
    QStringList suggestions() const;
    /// Stops any earlier check, and remembers `command` for the project.
    QFuture<Result<CheckResult>> run(const Answer &selection, const QString &command);
    /// Works like run() on the files that the model works on. Stops the command after half an hour.
    QFuture<Result<CheckResult>> runOnWorkspace(const QString &command);

    void stop() { std::exchange(m_stop, {}).request_stop(); }

signals:
    void eventEmitted(const systole::EventData &event);

private:
    QFuture<Result<CheckResult>> runOn(const QFuture<Result<TrialPtr>> &mounting, const QString &command,
                                       const QString &leftOut);
    QFuture<Result<CheckResult>> start(const QString &command, const Launch &launch, const QString &leftOut);

    Parts m_parts;
    std::stop_source m_stop;
};

} // namespace systole
