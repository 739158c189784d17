#pragma once

#include "core/changes/ChangeSet.h"
#include "core/protocol/Permission.h"
#include "core/protocol/Place.h"

namespace systole {

/// What a review of a whole draft has to say beside the changes.
struct DraftFacts {
    QStringList conflicts; ///< Changed in the project too, in a way that cannot be merged.
    QStringList unknownBase; ///< It is not known which of the user's versions the draft's started from.
    QStringList unreviewable; ///< Changed, but too large, unreadable or with a name that is not UTF-8.
    QString filesFolder; ///< Where those can be found.
    int ignoredFiles = 0;
    QStringList ignoredPaths; ///< The outermost ignored files and folders.
    bool ignoredFilesHoldWork = false; ///< Not all of them are caches.
};

struct ReviewRequest {
    ChangeSet changes;
    QStringList protectedPaths; ///< Those among them that another program may run.
    HunkSelection collisions; ///< The hunks whose lines have been changed elsewhere since they were proposed.
    Place place = Place::Project; ///< Where the changes inside the project go.
    std::optional<DraftFacts> draft;
};

struct LineComment {
    int file = 0;
    DiffLine line;
    QString quote; ///< The line, as it read when the comment was written.
    QString text;
};

struct CommandRequest {
    struct Part {
        QString text;
        qsizetype start = 0; ///< In `command`.
        qsizetype length = 0;
        Verdict verdict;
    };

    QString command;
    QString purpose;
    QString folder;
    QList<Part> parts;
    Confinement confinement = Confinement::Sandbox;
    bool sandboxIsOn = true; ///< If so, running outside is an exception.
    bool projectIsReadOnly = false;
    Place place = Place::Project; ///< If it stays in the sandbox.
    QStringList rules; ///< For "Always allow"; none if that is not on offer.
};

/// A read or a search that is not allowed by itself.
struct ReadRequest {
    QString tool;
    QString path;
    Verdict verdict;
    QStringList rules;
};

/// Any other call that is not allowed by itself: to an MCP server, to the web, or one that a rule asks about.
struct CallRequest {
    ActionKind kind = ActionKind::Internal;
    QString tool;
    QString subject;
    QString input; ///< All that is sent, if `subject` is not.
    Verdict verdict;
    QStringList rules;
    Place place = Place::Project;
};

struct PlanRequest {
    QString markdown;
};

struct QuestionRequest {
    struct Option {
        QString label;
        QString description;
        QString preview;
    };

    struct Question {
        QString header;
        QString text;
        QList<Option> options;
        bool takesSeveral = false;
    };

    QList<Question> questions;
};

/// Something that waits for the user. A session shows one at a time.
struct ApprovalRequest {
    using Subject =
        std::variant<ReviewRequest, CommandRequest, ReadRequest, CallRequest, PlanRequest, QuestionRequest>;

    QString id;
    Subject subject;
    QString subagent; ///< The task of the subagent that asks, if any.
    int revision = 0; ///< It grows each time that a file under review is saved elsewhere.
};

/// New lines that the user has written for a hunk.
struct HunkRewrite {
    int file = 0;
    int hunk = 0;
    QByteArrayList lines;
};

/// The user's answer to an ApprovalRequest. It holds only choices: the engine builds the bytes itself.
struct Answer {
    QString requestId;
    bool approved = false;
    HunkSelection hunks; ///< An approved review needs an entry for each hunk.
    QString note; ///< For the model.
    QStringList rules; ///< Which of the offered rules to allow from now on.
    std::optional<PermissionMode> mode; ///< The mode to go on in, after a plan.
    QStringList answers; ///< One for each of the model's questions.
    QList<HunkRewrite> rewrites;
    QList<LineComment> comments;
    int revision = 0; ///< Of the request, as the user saw it.
};

} // namespace systole
