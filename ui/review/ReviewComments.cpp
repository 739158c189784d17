#include "ui/review/ReviewComments.h"

#include "core/protocol/ReviewRules.h"
#include "ui/review/CommentBox.h"

namespace systole {
namespace {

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

bool isEmpty(const LineComment &comment)
{
    return comment.text.isEmpty() && comment.remarks.isEmpty();
}

} // namespace

ReviewComments::ReviewComments(ReviewModel &model, DiffView &view, QObject *parent)
    : QObject(parent)
    , m_model(model)
    , m_view(view)
{
    connect(&model, &ReviewModel::fileReplaced, this, &ReviewComments::follow);
}

void ReviewComments::restore(const QList<LineComment> &comments)
{
    QSet<int> files;
    for (const LineComment &comment : comments) {
        addBox(comment);
        files.insert(comment.file);
    }
    for (const int file : std::as_const(files))
        countIn(file);
    emit insetsChanged();
}

void ReviewComments::merge(const QList<LineComment> &stored)
{
    QSet<int> files;
    for (const LineComment &comment : stored) {
        if (m_removedIds.contains(comment.id) || comment.remarks.isEmpty())
            continue;
        const auto box = std::ranges::find(std::as_const(m_boxes), comment.id,
                                           [](const CommentBox *each) { return each->comment().id; });
        if (box == m_boxes.cend())
            addBox(comment);
        else if (!(*box)->updateRemarks(comment))
            continue;
        files.insert(comment.file);
    }
    emit insetsChanged();
    // A step that was on its way to the session meanwhile has overwritten what the model added.
    for (const int file : std::as_const(files))
        report(file);
}

CommentBox *ReviewComments::addBox(const LineComment &comment)
{
    auto *box = new CommentBox(comment, m_view.viewport());
    connect(box, &CommentBox::edited, this, [this, file = comment.file] { report(file); });
    connect(box, &CommentBox::finished, this, [this, box] {
        m_view.setFocus();
        if (isEmpty(box->comment()))
            remove(box);
    });
    m_boxes.append(box);
    m_anchors.insert(box, {comment.line, m_model.changes()[comment.file].hunks()});
    return box;
}

bool ReviewComments::commentHere()
{
    const auto line = m_view.currentLine();
    if (!line)
        return false;
    const std::optional<LineRange> selected = m_view.selectedLines();
    CommentBox *box = selected && selected->count > 1 ? nullptr : current();
    if (!box) {
        const int file = m_model.fileShownAs(m_view.currentFile(), line->side);
        box = addBox(newComment(file, m_model.changes()[file], line->side,
                                selected.value_or(LineRange{line->index, 1})));
        emit insetsChanged();
    }
    if (box->isHidden()) {
        remove(box);
        return false;
    }
    box->beginReply();
    m_view.focusInset(box);
    return true;
}

CommentBox *ReviewComments::current() const
{
    CommentBox *found = nullptr;
    for (CommentBox *box : m_boxes) {
        const LineComment comment = box->comment();
        if (m_model.shownFileOf(comment.file) == m_view.currentFile() && comment.line == m_view.currentLine()
            && !box->isHidden() && (!found || comment.id == m_visitedId))
            found = box;
    }
    return found;
}

void ReviewComments::goToNext()
{
    const auto placeOf = [this](const CommentBox *box) {
        const LineComment comment = box->comment();
        return std::tuple(m_model.shownFileOf(comment.file), comment.line.index, comment.line.side,
                          comment.id);
    };
    QList<CommentBox *> boxes = m_boxes;
    boxes.removeIf([&](const CommentBox *box) {
        return box->isHidden() && !m_view.isCollapsed(std::get<0>(placeOf(box)));
    });
    if (boxes.isEmpty())
        return;
    std::ranges::sort(boxes, {}, placeOf);
    const DiffLine line = m_view.currentLine().value_or(DiffLine());
    const CommentBox *here = current();
    const std::tuple cursor(m_view.currentFile(), line.index, line.side,
                            here && here->comment().id == m_visitedId ? m_visitedId : QString());
    CommentBox *next = boxes.value(
        std::ranges::upper_bound(std::as_const(boxes), cursor, {}, placeOf) - boxes.cbegin(), boxes.first());
    m_visitedId = next->comment().id;
    m_view.goToInset(next);
}

QList<LineComment> ReviewComments::unsent() const
{
    QList<LineComment> unsent = comments();
    unsent.removeIf([](const LineComment &comment) { return comment.text.isEmpty(); });
    return unsent;
}

QList<DiffView::Inset> ReviewComments::insets() const
{
    QList<DiffView::Inset> insets;
    for (CommentBox *box : m_boxes)
        insets.append({box, {m_model.shownFileOf(box->comment().file), box->comment().line}});
    return insets;
}

QList<LineComment> ReviewComments::comments() const
{
    QList<LineComment> comments;
    for (const CommentBox *box : m_boxes) {
        if (const LineComment comment = box->comment(); !isEmpty(comment))
            comments.append(comment);
    }
    std::ranges::sort(comments, {}, [](const LineComment &comment) {
        return std::tuple(comment.file, comment.line.index, comment.line.side, comment.id);
    });
    return comments;
}

void ReviewComments::countIn(int file)
{
    ReviewModel::Threads threads;
    for (const LineComment &comment : comments()) {
        if (m_model.shownFileOf(comment.file) == m_model.shownFileOf(file))
            ++(comment.isOpenFinding() ? threads.findings : threads.comments);
    }
    m_model.setThreads(m_model.shownFileOf(file), threads);
}

void ReviewComments::report(int file)
{
    ProgressUpdate update{.commentedFiles = {file}, .comments = comments()};
    update.comments.removeIf([file](const LineComment &comment) { return comment.file != file; });
    emit progressed(update);
    countIn(file);
}

void ReviewComments::remove(CommentBox *box)
{
    m_removedIds.insert(box->comment().id);
    m_boxes.removeOne(box);
    m_anchors.remove(box);
    emit insetsChanged();
    report(box->comment().file);
    box->deleteLater();
}

void ReviewComments::follow(int file)
{
    bool hasComments = false;
    for (CommentBox *box : std::as_const(m_boxes)) {
        if (const Anchor anchor = m_anchors.value(box); box->comment().file == file) {
            box->setLine(moved(anchor.line, anchor.hunks, m_model.changes()[file]));
            hasComments = true;
        }
    }
    emit insetsChanged();
    if (hasComments)
        report(file);
}

} // namespace systole
