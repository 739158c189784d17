#pragma once

#include "core/protocol/Approval.h"
#include "ui/review/ReviewModel.h"

namespace systole {

class CommentBox;
class DiffView;
class HunkEditor;

/// The boxes of a review that stand between the rows of its diff: the comments, and the one hunk editor. They
/// last while other files are shown.
class ReviewInsets : public QObject
{
    Q_OBJECT

public:
    ReviewInsets(ReviewModel &model, DiffView &view, QObject *parent);

    /// After the view has been given that file.
    void showFile(int file);

    /// Both are for the file that is shown.
    void commentOn(const DiffLine &line);
    void edit(int hunk);

    /// Saves and closes the editor, if it is open, and leaves its hunk accepted or not. Returns false if its
    /// text cannot be saved.
    bool finishEditing();

    QList<LineComment> comments() const;
    bool hasBoxes() const { return m_editor || !m_comments.isEmpty(); }

signals:
    /// The user needs to see this hunk.
    void wanted(const systole::ReviewModel::Item &item);
    void refused(const QString &reason);

private:
    /// Where a comment was written. Its line is always worked out from there, so that it cannot drift.
    struct Anchor {
        DiffLine line;
        QList<Hunk> hunks;
    };

    void confirmEditor();
    void closeEditor();
    void remove(CommentBox *box);
    void discard(QWidget *box);
    void moveComments(int file);
    void place();

    ReviewModel &m_model;
    DiffView &m_view;
    int m_file = 0;
    QList<CommentBox *> m_comments;
    QHash<const CommentBox *, Anchor> m_anchors;
    HunkEditor *m_editor = nullptr;
    int m_editedFile = 0;
    int m_editedHunk = 0;
};

} // namespace systole
