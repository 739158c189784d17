#include "core/protocol/WellFormed.h"

namespace systole {
namespace {

/// Returns true if `table` is empty, or has an entry for each hunk.
template <typename Table>
bool hasShapeOf(const Table &table, const ChangeSet &changes)
{
    return table.isEmpty()
        || std::ranges::equal(table, changes, [](const auto &row, const FileChange &change) {
               return row.size() == change.hunks().size();
           });
}

bool isIndexOf(qint64 index, const auto &list)
{
    return index >= 0 && index < list.size();
}

} // namespace

bool isWellFormed(const DiffLine &line)
{
    return line.index >= 0 && line.index <= maxFileBytes;
}

bool isWellFormed(const LineComment &comment)
{
    return comment.file >= 0;
}

bool isWellFormed(const ReviewRequest &review)
{
    const ChangeSet &changes = review.changes;
    QSet<int> renamed;
    for (const Rename &rename : review.renames) {
        if (!isIndexOf(rename.from, changes) || !isIndexOf(rename.to, changes))
            return false;
        renamed << rename.from << rename.to;
    }
    const auto hasHunks = [](const FileChange &change) { return !change.hunks().isEmpty(); };
    const auto namesAFile = [&changes](const LineComment &comment) {
        return isIndexOf(comment.file, changes);
    };
    return (!changes.isEmpty() || review.trial || review.draft || review.git)
        && renamed.size() == 2 * review.renames.size() && std::ranges::all_of(changes, hasHunks)
        && hasShapeOf(review.progress.hunks, changes)
        && std::ranges::all_of(review.progress.comments, namesAFile);
}

bool isWellFormed(const QuestionRequest &request)
{
    return !request.questions.isEmpty()
        && std::ranges::none_of(request.questions,
                                [](const QuestionRequest::Question &each) { return each.options.isEmpty(); });
}

bool isWellFormed(const CommandRequest &request)
{
    return std::ranges::all_of(request.parts,
                               [size = request.command.size()](const CommandRequest::Part &part) {
                                   return part.start >= 0 && part.start <= size && part.length >= 0
                                       && part.length <= size - part.start;
                               });
}

bool isWellFormed(const CellRun &run)
{
    return !run.text.isEmpty() && (run.cells == 1 || run.cells == run.text.size());
}

bool isWellFormed(const TerminalFrame &frame)
{
    constexpr qint64 lastLine = qint64{1} << 52;
    const TerminalSize largest = TerminalSize{INT_MAX, INT_MAX}.bounded();
    return frame.oldestLine >= 0 && frame.screenLine >= frame.oldestLine && frame.screenLine < lastLine
        && frame.scrolledOut.size() <= frame.screenLine - frame.oldestLine
        && isIndexOf(frame.cursorRow, frame.screen) && frame.cursorColumn >= 0
        && frame.cursorColumn <= largest.columns;
}

} // namespace systole
