#pragma once

#include "ui/diff/DiffView.h"
#include "ui/review/ReviewModel.h"

namespace systole {

class CommentBox;

/// Manages the threads of a review: the user's comments, the model's answers, and a reviewer's findings.
class ReviewComments : public QObject
{
    Q_OBJECT

public:
    ReviewComments(ReviewModel &model, DiffView &view, QObject *parent);

    /// Shows the threads from earlier work. Call this after giving the files to the view.
    void restore(const QList<LineComment> &comments);
    /// Takes over what a model has added to the threads that the session has stored.
    void merge(const QList<LineComment> &stored);

    /// Opens a text box on the selected lines, or on the line under the cursor. Returns false if there is no
    /// such line.
    bool commentHere();
    /// Moves the cursor to the next thread.
    void goToNext();
    /// Returns the thread on the line under the cursor, or null.
    CommentBox *current() const;

    QList<LineComment> unsent() const;
    QList<DiffView::Inset> insets() const;

signals:
    /// Emitted when the threads on a file change.
    void progressed(const systole::ProgressUpdate &update);
    void insetsChanged();

private:
    /// The position at which a comment was written. The comment's line is always computed from this position,
    /// so that repeated changes cannot make the comment drift.
    struct Anchor {
        DiffLine line;
        QList<Hunk> hunks;
    };

    CommentBox *addBox(const LineComment &comment);
    QList<LineComment> comments() const;
    void countIn(int file);
    void report(int file);
    void remove(CommentBox *box);
    void follow(int file);

    ReviewModel &m_model;
    DiffView &m_view;
    QList<CommentBox *> m_boxes;
    QHash<const CommentBox *, Anchor> m_anchors;
    QSet<QString> m_removedIds;
    QString m_visitedId; ///< The thread that goToNext() has gone to last.
};

} // namespace systole
