#include "ui/review/ReviewInsets.h"

#include "core/changes/HunkText.h"
#include "ui/diff/DiffView.h"
#include "ui/review/CommentBox.h"
#include "ui/review/HunkEditor.h"
#include "ui/review/SeenVersion.h"

namespace systole {
namespace {

constexpr qsizetype maxQuotedBytes = 1000;

/// Returns the new position of `line` after the hunks of its file, formerly `former`, have moved or changed
/// in length.
DiffLine moved(const DiffLine &line, const QList<Hunk> &former, const FileChange &change)
{
    const auto startOf = [&line](const Hunk &hunk) { return hunk.on(line.side).start; };
    const qsizetype hunk = std::max<qsizetype>(
        0, std::ranges::upper_bound(former, line.index, {}, startOf) - former.begin() - 1);
    const LineRange from = former[hunk].on(line.side);
    const LineRange to = change.hunks()[hunk].on(line.side);
    const int index = line.index >= from.end() ? line.index - from.end() + to.end()
                                               : std::min(line.index - from.start + to.start, to.end() - 1);
    return {line.side, std::max(0, std::min<int>(index, change.linesOn(line.side).size() - 1))};
}

} // namespace

ReviewInsets::ReviewInsets(ReviewModel &model, DiffView &view, QObject *parent)
    : QObject(parent)
    , m_model(model)
    , m_view(view)
{
    connect(&model, &ReviewModel::fileReplaced, this, &ReviewInsets::moveComments);
}

void ReviewInsets::restore(const QList<LineComment> &comments)
{
    for (const LineComment &comment : comments)
        addBox(comment);
    place();
}

CommentBox *ReviewInsets::addBox(const LineComment &comment)
{
    auto *box = new CommentBox(comment, m_view.viewport());
    connect(box, &CommentBox::edited, this, [this, file = comment.file] { reportComments(file); });
    connect(box, &CommentBox::finished, this, [this, box] {
        m_view.setFocus();
        if (box->comment().text.isEmpty())
            remove(box);
    });
    m_comments.append(box);
    m_anchors.insert(box, {comment.line, m_model.changes()[comment.file].hunks()});
    return box;
}

void ReviewInsets::reportComments(int file)
{
    ProgressUpdate update{.commentedFiles = {file}, .comments = comments()};
    update.comments.removeIf([file](const LineComment &comment) { return comment.file != file; });
    emit progressed(update);
}

void ReviewInsets::toggleSeenVersion(const HunkIndex &hunk)
{
    const std::optional<QByteArrayList> &seen = m_model.progressOf(hunk).seenLines;
    if (QWidget *box = m_seenVersions.take(hunk)) {
        discard(box);
    } else if (seen && m_model.progressOf(hunk).isNew) {
        m_seenVersions.insert(hunk,
                              new SeenVersion(m_model.changes()[hunk.file], hunk.hunk, *seen,
                                              m_view.highlighter(), m_view.viewport()));
        place();
    }
}

void ReviewInsets::commentOn(int file, const DiffLine &line)
{
    const auto existing = std::ranges::find_if(std::as_const(m_comments), [&](const CommentBox *box) {
        return box->comment().file == file && box->comment().line == line;
    });
    if (existing != m_comments.cend() && !(*existing)->isHidden()) {
        m_view.focusInset(*existing);
        return;
    }

    const QByteArray quote =
        m_model.changes()[file].linesOn(line.side).value(line.index).left(maxQuotedBytes);
    CommentBox *box = addBox({file, line, QString::fromUtf8(quote)});
    place();
    if (box->isHidden()) {
        remove(box);
        emit refused(tr("There is no line here to comment on. The note below reaches the model too."));
        return;
    }
    m_view.focusInset(box);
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

QList<LineComment> ReviewInsets::unsentComments() const
{
    QList<LineComment> unsent = comments();
    unsent.removeIf([](const LineComment &comment) { return comment.isSent; });
    return unsent;
}

QList<LineComment> ReviewInsets::comments() const
{
    QList<LineComment> comments;
    for (const CommentBox *box : m_comments) {
        if (const LineComment comment = box->comment(); !comment.text.isEmpty())
            comments.append(comment);
    }
    std::ranges::sort(comments, {}, [](const LineComment &comment) {
        return std::tuple(comment.file, comment.line.index, comment.line.side);
    });
    return comments;
}

/// Saves the editor and accepts the hunk, since a user who corrects a hunk wants it. A hunk that would
/// replace an edit saved elsewhere must be accepted separately.
void ReviewInsets::confirmEditor()
{
    if (!finishEditing())
        return;
    if (const HunkState state = m_model.statesOf(m_editedFile).at(m_editedHunk);
        state.rewritten && !state.collides)
        m_model.choose({{m_editedFile, m_editedHunk}}, HunkChoice::Accept);
}

void ReviewInsets::closeEditor()
{
    m_view.setFocus();
    discard(std::exchange(m_editor, nullptr));
}

void ReviewInsets::remove(CommentBox *box)
{
    m_comments.removeOne(box);
    m_anchors.remove(box);
    discard(box);
}

void ReviewInsets::discard(QWidget *box)
{
    place();
    box->deleteLater();
}

void ReviewInsets::moveComments(int file)
{
    bool hasComments = false;
    for (CommentBox *box : std::as_const(m_comments)) {
        if (const Anchor anchor = m_anchors.value(box); box->comment().file == file) {
            box->setLine(moved(anchor.line, anchor.hunks, m_model.changes()[file]));
            hasComments = true;
        }
    }
    place();
    if (hasComments)
        reportComments(file);
}

void ReviewInsets::place()
{
    QList<DiffView::Inset> insets;
    if (m_editor)
        insets.append({m_editor, {m_editedFile, m_editedHunk}});
    for (CommentBox *box : std::as_const(m_comments))
        insets.append({box, {box->comment().file, box->comment().line}});
    for (const auto &[index, box] : m_seenVersions.asKeyValueRange()) {
        const Hunk &hunk = m_model.changes()[index.file].hunks()[index.hunk];
        const Side side = hunk.after.count > 0 ? Side::After : Side::Before;
        insets.append({box, {index.file, DiffLine{side, hunk.on(side).end() - 1}}});
    }
    m_view.setInsets(insets);
}

} // namespace systole
