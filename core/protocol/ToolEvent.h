#pragma once

#include "core/conversation/Message.h"
#include "core/conversation/Todo.h"
#include "core/protocol/Approval.h"
#include "core/protocol/ToolKind.h"

namespace systole {

/// The model has made a tool call, which has not yet been checked or started.
struct ToolQueued {
    QString callId;
    QString name;
    ToolKind kind = ToolKind::Other;
    QString subject; ///< The command, pattern or path that identifies the call to the user.
    QString purpose; ///< See Invocation::purpose.
    QJsonObject input;
};

/// Reports the result of the permission checks for a call.
struct PermissionDecided {
    QString callId;
    Verdict verdict;
    QJsonObject input; ///< The call's input, which a hook may have changed.
};

struct ToolStarted {
    QString callId;
};

/// The call is waiting for the user. For an edit, `lines` gives the size of the proposed change.
struct ToolWaiting {
    QString callId;
    std::optional<LineCounts> lines;
    QString summary; ///< For a command on trial, a few words on what it has changed.
};

/// Carries the end of a running command's output, which replaces the output reported before.
struct ToolProgress {
    QString callId;
    QString tail;
};

struct ToolFinished {
    QString callId;
    CallReport report;
    QString text; ///< The text of the call's result.
};

/// The permission checks refused the call. This event is not sent when the user refuses a call.
struct PermissionDenied {
    ToolCall call;
    QStringList rules; ///< The rules that would have allowed the call.
    QString sandboxProblem; ///< Why the sandbox cannot run, if that caused the denial.
};

struct ApprovalRequested {
    ApprovalRequest request;
};

/// A file under review was saved outside Systole. The files and their hunks keep their count and order.
struct ReviewRevised {
    QString requestId;
    ReviewRequest review;
    int revision = 0;
};

/// Lists all threads of an open review, after a model has added to them.
struct CommentsChanged {
    QString requestId;
    QList<LineComment> comments;
};

/// An approval request has been answered or withdrawn.
struct ApprovalClosed {
    QString requestId;
};

struct TodosChanged {
    QList<Todo> todos;
    bool isUpdate =
        false; ///< True if a view should change the list that it shows, rather than show a new one.
};

/// A warning to show to the user.
struct Warning {
    QString text;
};

using ToolEvent = std::variant<ToolQueued, PermissionDecided, ToolStarted, ToolWaiting, ToolProgress,
                               ToolFinished, PermissionDenied, ApprovalRequested, ReviewRevised,
                               CommentsChanged, ApprovalClosed, TodosChanged, Warning>;

} // namespace systole
