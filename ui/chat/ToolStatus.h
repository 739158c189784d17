#pragma once

#include "core/protocol/Event.h"
#include "ui/theme/Icon.h"

#include <QCoreApplication>

namespace systole {

/// The state of a tool call, which both the chat and the Activity panel show.
struct ToolStatus {
    Q_DECLARE_TR_FUNCTIONS(ToolStatus)

public:
    enum class Stage { Queued, Running, Waiting, Finished };

    ToolQueued call;
    Stage stage = Stage::Queued;
    std::optional<Verdict> verdict;
    bool askedUser = false;
    CallReport report;
    QString output;
    std::optional<Milliseconds> began;
    /// The interval from `began` to `ended` excludes time spent waiting for the user.
    std::optional<Milliseconds> ended;

    /// Returns the id of the call that `event` concerns, or an empty string if it concerns no call.
    static QString callIdOf(const Event &event);
    void apply(const Event &event);
    void cancel(Milliseconds now);

    bool isReadOnly() const { return call.kind == ToolKind::Read || call.kind == ToolKind::Search; }
    bool isAboutAFile() const { return call.kind == ToolKind::Read || call.kind == ToolKind::Edit; }
    QString verb() const;
    QString stateText() const;
    QString sentence() const;
    Icon kindIcon() const;
    Icon stateIcon() const;
};

} // namespace systole
