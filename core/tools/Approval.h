#pragma once

#include "core/permissions/PermissionChain.h"
#include "core/workspace/ChangeSet.h"

namespace systole {

struct ReviewRequest {
    ChangeSet changes;
    QStringList protectedPaths; ///< Those among them that another program may run.
};

struct CommandRequest {
    struct Part {
        QString text;
        Verdict verdict;
    };

    QString command;
    QString purpose;
    QString folder;
    QList<Part> parts;
};

/// A read or a search that is not allowed by itself.
struct ReadRequest {
    QString tool;
    QString path;
    Verdict verdict;
};

/// Something that waits for the user. A session has at most one at a time.
struct ApprovalRequest {
    QString id;
    std::variant<ReviewRequest, CommandRequest, ReadRequest> subject;
};

struct Decision {
    QString requestId;
    bool approved = false;
    HunkSelection hunks; ///< For an approved review.
    QString note; ///< To the model.
};

} // namespace systole
