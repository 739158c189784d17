#include "ui/review/ReviewInsets.h"

#include "core/changes/HunkText.h"
#include "ui/review/HunkEditor.h"
#include "ui/review/ImageComparison.h"
#include "ui/review/SeenVersion.h"

namespace systole {

ReviewInsets::ReviewInsets(ReviewModel &model, DiffView &view, QObject *parent)
    : QObject(parent)
    , m_model(model)
    , m_view(view)
    , m_comments(model, view, this)
{
    for (int file = 0; file < model.changes().size(); ++file) {
        if (const FileChange change = model.shownChange(file);
            model.shownFileOf(file) == file && ImageComparison::canShow(change))
            m_images.append({new ImageComparison(change, view.viewport()), {file, 0}, true});
    }
    connect(&m_comments, &ReviewComments::insetsChanged, this, &ReviewInsets::place);
}

void ReviewInsets::toggleSeenVersion(const HunkIndex &hunk)
{
    const std::optional<QByteArrayList> &seen = m_model.progressOf(hunk).seenLines;
    if (QWidget *box = m_seenVersions.take(hunk)) {
        discard(box);
    } else if (seen && m_model.progressOf(hunk).isNew) {
        box = new SeenVersion(m_model.changes()[hunk.file], m_model.proposals()[hunk.file], hunk.hunk, *seen,
                              m_view.highlighter(), m_view.viewport());
        m_seenVersions.insert(hunk, box);
        place();
        m_view.goToInset(box);
    }
}

void ReviewInsets::edit(const HunkIndex &wantedHunk)
{
    const auto [file, hunk] = wantedHunk;
    if (!finishEditing())
        return;
    const auto current = HunkText::of(m_model.changes()[file], hunk);
    const auto proposal = HunkText::of(m_model.proposals()[file], hunk);
    if (!current || !proposal) {
        emit refused((current ? proposal : current).error().message);
        return;
    }
    m_editedFile = file;
    m_editedHunk = hunk;
    m_editor = new HunkEditor(current->text(), proposal->text(), m_view.viewport());
    m_editor->colourAs(m_model.nameOf(file).section(u'/', -1), m_view.highlighter());
    connect(m_editor, &HunkEditor::confirmed, this, &ReviewInsets::confirmEditor);
    connect(m_editor, &HunkEditor::cancelled, this, &ReviewInsets::closeEditor);
    place();
    m_view.focusInset(m_editor);
}

bool ReviewInsets::finishEditing()
{
    if (!m_editor)
        return true;
    const auto proposal = HunkText::of(m_model.proposals()[m_editedFile], m_editedHunk);
    const auto lines = proposal ? proposal->linesFor(m_editor->text()) : fail(proposal);
    if (!lines) {
        m_editor->showProblem(lines.error().message);
        emit wanted({m_editedFile, m_editedHunk});
        m_view.focusInset(m_editor);
        return false;
    }
    closeEditor();
    m_model.rewrite(m_editedFile, m_editedHunk, *lines);
    return true;
}

/// Saves the editor and accepts the hunk, since a user who corrects a hunk wants it. A hunk that would
/// replace an edit saved elsewhere must be accepted separately.
void ReviewInsets::confirmEditor()
{
    if (!finishEditing())
        return;
    if (!m_model.statesOf(m_editedFile).at(m_editedHunk).collides)
        m_model.choose({{m_editedFile, m_editedHunk}}, HunkChoice::Accept);
}

void ReviewInsets::closeEditor()
{
    m_view.setFocus();
    discard(std::exchange(m_editor, nullptr));
}

void ReviewInsets::discard(QWidget *box)
{
    place();
    box->deleteLater();
}

void ReviewInsets::place()
{
    QList<DiffView::Inset> insets = m_images;
    if (m_editor)
        insets.append({m_editor, {m_editedFile, m_editedHunk}});
    insets += m_comments.insets();
    for (const auto &[index, box] : m_seenVersions.asKeyValueRange()) {
        const Hunk &hunk = m_model.changes()[index.file].hunks()[index.hunk];
        const Side side = hunk.after.count > 0 ? Side::After : Side::Before;
        insets.append({box, {index.file, DiffLine{side, hunk.on(side).end() - 1}}});
    }
    m_view.setInsets(insets);
}

} // namespace systole
