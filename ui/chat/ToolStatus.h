#pragma once

#include "core/protocol/Event.h"
#include "ui/chat/OutputSource.h"
#include "ui/theme/Icon.h"

#include <QCoreApplication>

namespace systole {

/// The state of a tool call, which both the chat and the Activity panel show.
struct ToolStatus {
    Q_DECLARE_TR_FUNCTIONS(ToolStatus)

public:
    /// A call is Waiting while it waits for the user's decision.
    enum class Stage { Queued, Running, Waiting, Finished };

    ToolQueued call;
    Stage stage = Stage::Queued;
    std::optional<Verdict> verdict;
    bool askedUser = false;
    CallReport report;
    QString output; ///< The tail of the output while the call runs, and then the result's text.
    std::optional<Milliseconds> began;
    /// The interval from `began` to `ended` excludes time spent waiting for the user.
    std::optional<Milliseconds> ended;

    /// Returns the id of the call that `event` concerns, or an empty string if it concerns no call.
    static QString callIdOf(const Event &event);
    /// Updates the status. The caller must check with callIdOf() that `event` concerns this call.
    void apply(const Event &event);
    void cancel(Milliseconds now);

    bool isReadOnly() const { return call.kind == ToolKind::Read || call.kind == ToolKind::Search; }
    bool isAboutAFile() const { return call.kind == ToolKind::Read || call.kind == ToolKind::Edit; }
    OutputSource outputSource() const
    {
        return {call.subject.isEmpty() ? call.name : call.subject, report.outputId, output, call.callId};
    }
    QString verb() const;
    /// Returns a few words such as "running", or a finished call's summary. Empty after a success that has no
    /// summary.
    QString stateText() const;
    /// Returns verb(), the call's subject and stateText(), joined by spaces.
    QString sentence() const;
    Icon kindIcon() const;
    Icon stateIcon() const;
};

} // namespace systole
