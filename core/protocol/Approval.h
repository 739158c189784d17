#pragma once

#include "core/changes/Rename.h"
#include "core/protocol/Elicitation.h"
#include "core/protocol/Permission.h"
#include "core/protocol/Place.h"
#include "core/protocol/ReviewProgress.h"

namespace systole {

/// The details that a review of a whole draft shows in addition to the changes.
struct DraftFacts {
    QStringList conflicts; ///< Files that also changed in the project, in a way that cannot be merged.
    /// Files for which it is unknown which of the user's versions the draft started from.
    QStringList unknownBase;
    QStringList unreviewable; ///< Changed files that are too large or unreadable, or whose name is not UTF-8.
    QString filesFolder; ///< The folder in which the user can find the unreviewable files.
    int ignoredFiles = 0;
    QStringList ignoredPaths; ///< The outermost ignored files and folders.
    bool ignoredFilesHoldWork = false; ///< True if some of the ignored files are not caches.
};

/// Changes of a trial that are kept or dropped as a whole, without a diff: an ignored folder or file, the
/// ignored files of one kind, or a file that is too large to show.
struct BulkChange {
    QString name; ///< The path in the project, with a final slash for a folder, or a pattern such as "*.o".
    int writtenFiles = 0;
    qint64 writtenBytes = 0;
    int deletedFiles = 0;
    bool isProtected = false; ///< True if it starts out dropped, because another program may run it.
    QString rule; ///< The rule for "Always keep". Empty if that is not offered.
};

/// The details that the review of a trial shows in addition to the changes.
struct TrialFacts {
    QStringList commands;
    QString output; ///< The end of the last command's output.
    QStringList savedMeanwhile; ///< Files that the user saved while the commands ran. Their hunks collide.
    QList<BulkChange> bulkChanges;
};

/// The details of a review of what the working tree already has. The user can only comment on that.
struct GitFacts {
    QString base; ///< The branch that the working tree is compared with. Empty for the last commit.
    QStringList unreviewable; ///< Changed files that are too large or unreadable.
};

/// Asks the user to accept or reject each hunk of a set of changes.
struct ReviewRequest {
    ChangeSet changes;
    QStringList protectedPaths; ///< The changed files that another program may execute.
    HunkSelection collisions; ///< The hunks whose lines have been changed elsewhere since they were proposed.
    Place place = Place::Project; ///< Where changes to files inside the project are written.
    std::optional<DraftFacts> draft; ///< Set only in the review of a whole draft.
    std::optional<TrialFacts> trial; ///< Set only in the review of a trial. `changes` may then be empty.
    ReviewProgress progress; ///< The user's earlier work on these changes, as of the time the review opened.
    std::optional<GitFacts> git; ///< Set only in a review of the working tree.
    QList<Rename> renames;
    /// Names who made each hunk, by file and then by hunk. Empty unless teammates have worked on the changes.
    QList<QStringList> authors;
};

/// Asks the user whether a shell command may run.
struct CommandRequest {
    /// One of the commands that the line consists of, with its own verdict.
    struct Part {
        QString text;
        qsizetype start = 0; ///< The offset of this part in `command`.
        qsizetype length = 0;
        Verdict verdict;
    };

    QString command;
    QString purpose; ///< The model's description of what the command does.
    QString folder;
    QList<Part> parts;
    Confinement confinement = Confinement::Sandbox;
    QStringList hosts; ///< The hosts that the command may reach. "*" stands for every public host.
    int forwardedPort = 0; ///< The port on which the user can reach the command's server, or 0.
    QStringList shownPaths; ///< The paths outside the project that the command may read.
    bool sandboxIsOn = true; ///< If true, running outside the sandbox is an exception.
    bool projectIsReadOnly = false;
    Place place = Place::Project; ///< Where the command's changes go if it runs in the sandbox.
    QStringList rules; ///< The rules that "Always allow" would add. Empty if that choice is not offered.
};

/// Asks the user about a read or a search that needs approval.
struct ReadRequest {
    QString tool;
    QString path;
    Verdict verdict;
    QStringList rules;
};

/// Asks the user about any other call that needs approval: an MCP call, a web request, or a call that matches
/// an ask rule.
struct CallRequest {
    ActionKind kind = ActionKind::Internal;
    QString tool;
    QString subject;
    QString input; ///< The call's full input. Empty if `subject` already shows everything that is sent.
    Verdict verdict;
    QStringList rules;
    Place place = Place::Project;
};

/// Asks the user to approve the model's plan.
struct PlanRequest {
    QString markdown;
};

/// Multiple-choice questions that the model asks the user.
struct QuestionRequest {
    struct Option {
        QString label;
        QString description;
        QString preview; ///< A few lines of code that illustrate the option.
    };

    struct Question {
        QString header; ///< The question's topic, in a word or two.
        QString text;
        QList<Option> options;
        bool isMultiSelect = false;
    };

    QList<Question> questions;
};

/// A request that waits for the user's answer. A session shows one request at a time.
struct ApprovalRequest {
    using Subject = std::variant<ReviewRequest, CommandRequest, ReadRequest, CallRequest, PlanRequest,
                                 QuestionRequest, ElicitationRequest>;

    QString id;
    Subject subject;
    QString asker; ///< Tells the user who asks, unless it is the session's own agent.
    int revision = 0; ///< Increases each time a file under review is saved outside Systole.
};

/// New lines that the user has written for a hunk.
struct HunkRewrite {
    int file = 0; ///< An index into ReviewRequest::changes.
    int hunk = 0;
    QByteArrayList lines;
    bool operator==(const HunkRewrite &) const = default;
};

/// The user's answer to an ApprovalRequest. It holds only choices: the engine builds the file contents.
struct Answer {
    QString requestId;
    bool approved = false;
    HunkSelection hunks; ///< An approved review needs an entry for each hunk.
    QString note; ///< The user's note to the model.
    QStringList rules; ///< The offered rules that the user allows from now on.
    std::optional<PermissionMode> mode; ///< The mode to continue in after a plan is approved.
    QStringList answers; ///< One answer for each of the model's questions.
    QList<HunkRewrite> rewrites;
    QList<LineComment> comments;
    QList<bool> keeps; ///< An approved review of a trial needs one entry for each BulkChange.
    HunkSelection later; ///< The hunks that stay in the draft. None may be in `hunks`. It may be empty.
    int revision = 0; ///< The revision of the request that the user saw.
    QList<QStringList> formValues; ///< An approved form needs one value for each field.
};

} // namespace systole
