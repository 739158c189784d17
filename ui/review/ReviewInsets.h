#pragma once

#include "core/protocol/Approval.h"
#include "ui/review/ReviewModel.h"

#include <QMap>

namespace systole {

class CommentBox;
class DiffView;
class HunkEditor;

/// Manages the boxes between the rows of a review's diff: the comments, at most one hunk editor, and the
/// earlier versions of changed hunks.
class ReviewInsets : public QObject
{
    Q_OBJECT

public:
    ReviewInsets(ReviewModel &model, DiffView &view, QObject *parent);

    /// Shows the comments from earlier work. Call this after giving the files to the view.
    void restore(const QList<LineComment> &comments);

    void commentOn(int file, const DiffLine &line);
    void edit(const HunkIndex &hunk);
    /// Shows or hides how a hunk has changed since the user last saw it.
    void toggleSeenVersion(const HunkIndex &hunk);

    /// Saves and closes the editor if it is open, without changing whether its hunk is accepted. Returns
    /// false if the text cannot be saved.
    bool finishEditing();

    QList<LineComment> unsentComments() const;

signals:
    /// Emitted when the comments on a file change.
    void progressed(const systole::ProgressUpdate &update);
    /// Emitted when the dialog should show `hunk`, because the text in its editor cannot be saved.
    void wanted(const systole::HunkIndex &hunk);
    /// Emitted when commentOn() or edit() cannot open a box. `reason` is meant for the user.
    void refused(const QString &reason);

private:
    /// The position at which a comment was written. The comment's line is always computed from this position,
    /// so that repeated changes cannot make the comment drift.
    struct Anchor {
        DiffLine line;
        QList<Hunk> hunks;
    };

    CommentBox *addBox(const LineComment &comment);
    QList<LineComment> comments() const;
    void reportComments(int file);
    void confirmEditor();
    void closeEditor();
    void remove(CommentBox *box);
    void discard(QWidget *box);
    void moveComments(int file);
    void place();

    ReviewModel &m_model;
    DiffView &m_view;
    QMap<HunkIndex, QWidget *> m_seenVersions;
    QList<CommentBox *> m_comments;
    QHash<const CommentBox *, Anchor> m_anchors;
    HunkEditor *m_editor = nullptr;
    int m_editedFile = 0;
    int m_editedHunk = 0;
};

} // namespace systole
