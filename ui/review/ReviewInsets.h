#pragma once

#include "core/protocol/Approval.h"
#include "ui/review/ReviewModel.h"

namespace systole {

class CommentBox;
class DiffView;
class HunkEditor;

/// Manages the boxes between the rows of a review's diff: the comments and at most one hunk editor. The boxes
/// are kept while other files are shown.
class ReviewInsets : public QObject
{
    Q_OBJECT

public:
    ReviewInsets(ReviewModel &model, DiffView &view, QObject *parent);

    /// Shows the boxes of `file`. Call this after giving that file's change to the view.
    void showFile(int file);

    /// commentOn() and edit() both apply to the file that is shown.
    void commentOn(const DiffLine &line);
    void edit(int hunk);

    /// Saves and closes the editor if it is open, without changing whether its hunk is accepted. Returns
    /// false if the text cannot be saved.
    bool finishEditing();

    QList<LineComment> comments() const;
    bool hasBoxes() const { return m_editor || !m_comments.isEmpty(); }

signals:
    /// Emitted when the dialog should show `item`, because the text in its editor cannot be saved.
    void wanted(const systole::ReviewModel::Item &item);
    /// Emitted when commentOn() or edit() cannot open a box. `reason` is meant for the user.
    void refused(const QString &reason);

private:
    /// The position at which a comment was written. The comment's line is always computed from this position,
    /// so that repeated changes cannot make the comment drift.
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
