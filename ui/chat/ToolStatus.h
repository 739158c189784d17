#pragma once

#include "core/protocol/Event.h"
#include "ui/theme/Icon.h"

#include <QCoreApplication>

namespace systole {

/// How a tool call stands, as the chat and the Activity panel both show it.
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
    std::optional<Milliseconds> ended; ///< Time spent waiting for the user lies outside the two.

    /// The call that `event` is about; empty for other events.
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
