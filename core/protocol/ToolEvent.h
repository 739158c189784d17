#pragma once

#include "core/conversation/Message.h"
#include "core/conversation/Todo.h"
#include "core/protocol/Approval.h"
#include "core/protocol/ToolKind.h"

namespace systole {

struct ToolQueued {
    QString callId;
    QString name;
    ToolKind kind = ToolKind::Other;
    QString subject;
    QString purpose; ///< As in Invocation.
    QJsonObject input;
};

/// What the permission chain made of the call.
struct PermissionDecided {
    QString callId;
    Verdict verdict;
    QJsonObject input; ///< A hook may have changed it.
};

struct ToolStarted {
    QString callId;
};

/// The call waits for the user. An edit says how much it would change.
struct ToolWaiting {
    QString callId;
    std::optional<LineCounts> lines;
};

/// The newest output of a running command. It replaces the last.
struct ToolProgress {
    QString callId;
    QString tail;
};

struct ToolFinished {
    QString callId;
    CallReport report;
    QString text;
};

/// The permission chain, not the user, refused the call.
struct PermissionDenied {
    ToolCall call;
    QStringList rules; ///< That would have allowed it.
    QString sandboxProblem; ///< If that is why.
};

struct ApprovalRequested {
    ApprovalRequest request;
};

/// A file under review was saved elsewhere. The files and their hunks keep their number and order.
struct ReviewRevised {
    QString requestId;
    ReviewRequest review;
    int revision = 0;
};

/// Decided, or no longer needed.
struct ApprovalClosed {
    QString requestId;
};

struct TodosChanged {
    QList<Todo> todos;
};

/// Something that the user should know.
struct Warning {
    QString text;
};

using ToolEvent =
    std::variant<ToolQueued, PermissionDecided, ToolStarted, ToolWaiting, ToolProgress, ToolFinished,
                 PermissionDenied, ApprovalRequested, ReviewRevised, ApprovalClosed, TodosChanged, Warning>;

} // namespace systole
