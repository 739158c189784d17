#pragma once

#include "ui/review/ReviewComments.h"

#include <QMap>

namespace systole {

class HunkEditor;

/// Places the boxes between the rows of a review's diff: the comments, at most one hunk editor, images, and
/// the earlier versions of changed hunks.
class ReviewInsets : public QObject
{
    Q_OBJECT

public:
    ReviewInsets(ReviewModel &model, DiffView &view, QObject *parent);

    ReviewComments &comments() { return m_comments; }

    void edit(const HunkIndex &hunk);
    /// Shows or hides how a hunk has changed since the user last saw it.
    void toggleSeenVersion(const HunkIndex &hunk);

    /// Saves and closes the editor if it is open, without changing whether its hunk is accepted. Returns
    /// false if the text cannot be saved.
    bool finishEditing();

signals:
    /// Emitted when the dialog should show `hunk`, because the text in its editor cannot be saved.
    void wanted(const systole::HunkIndex &hunk);
    /// Emitted when edit() cannot open a box. `reason` is meant for the user.
    void refused(const QString &reason);

private:
    void confirmEditor();
    void closeEditor();
    void discard(QWidget *box);
    void place();

    ReviewModel &m_model;
    DiffView &m_view;
    ReviewComments m_comments;
    QList<DiffView::Inset> m_images;
    QMap<HunkIndex, QWidget *> m_seenVersions;
    HunkEditor *m_editor = nullptr;
    int m_editedFile = 0;
    int m_editedHunk = 0;
};

} // namespace systole
