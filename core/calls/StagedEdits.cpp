#include "core/calls/StagedEdits.h"

#include "core/calls/SimilarPath.h"
#include "core/workspace/LegacyEncoding.h"

#include <QCoreApplication>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The edits staged so far. Each is a change relative to the previous edit of its file.
using Steps = QList<Result<FileChange>>;

const FileChange *lastStepOn(const QString &path, const Steps &steps)
{
    for (const Result<FileChange> &step : steps | std::views::reverse) {
        if (step && step->path() == path)
            return &*step;
    }
    return nullptr;
}

/// Has the call work in UTF-8, whatever encoding is declared for the file.
Result<Proposal> proposalOf(const EditCall &call, EditBase base, const WorkspaceView &workspace)
{
    const auto encoding = LegacyEncoding::of(call.path, base.current.value_or(TextFile()), workspace);
    if (!encoding)
        return call.propose.run(base);
    for (std::optional<TextFile> *version : {&base.current, &base.seen, &base.lastRead}) {
        if (*version)
            *version = encoding->toUtf8(**version);
    }
    const auto proposed = call.propose.run(base);
    const auto file = proposed ? encoding->fromUtf8(proposed->file) : fail(proposed);
    if (!file)
        return fail(file);
    const QString note = file->content().isValidUtf8()
        ? QString()
        : u" The file is in %1. What is shown here as \ufffd is right on disk."_s.arg(encoding->name());
    return Proposal{*file, QString(proposed->remark + note).trimmed()};
}

Result<FileChange> play(const EditCall &call, const Steps &earlier, const WorkspaceView &workspace,
                        const SeenFiles &seen, QString &remark)
{
    const FileChange *previous = lastStepOn(call.path, earlier);
    const auto current = previous ? std::optional(previous->proposed()) : workspace.readText(call.path);
    if (!current)
        return fail(current);
    const auto proposed =
        proposalOf(call, {*current, seen.wholeFile(call.path), seen.lastRead(call.path)}, workspace);
    if (!proposed && !*current)
        return fail(proposed.error().kind,
                    proposed.error().message + similarPathHint(call.path, workspace, call.isHidden));
    if (!proposed)
        return fail(proposed);
    if (proposed->file.content().size() > maxFileBytes)
        return fail(ErrorKind::TooLarge,
                    u"The file would grow past the limit of %1 MiB."_s.arg(maxFileBytes >> 20));
    if (proposed->file.content().contains('\0'))
        return fail(ErrorKind::NotText, u"The text holds a NUL character. Only text files can be written."_s);
    remark = proposed->remark;
    return FileChange(call.path, *current, proposed->file);
}

ChangeSet combine(const Steps &steps)
{
    ChangeSet changes;
    QStringList paths;
    for (const Result<FileChange> &first : steps) {
        if (!first || paths.contains(first->path()))
            continue;
        paths.append(first->path());
        const FileChange *last = lastStepOn(first->path(), steps);
        const FileChange whole =
            last == &*first ? *first : FileChange(first->path(), first->base(), last->proposed());
        if (!whole.hunks().isEmpty())
            changes.append(whole);
    }
    return changes;
}

/// Returns the indexes of the hunks of `whole` that the step at `index` contributed to.
QList<qsizetype> hunksTouchedBy(qsizetype index, const Steps &steps, const FileChange &whole)
{
    QList<LineRange> ranges;
    for (const Hunk &hunk : steps[index]->hunks())
        ranges.append(hunk.after);
    for (const Result<FileChange> &later : steps.sliced(index + 1)) {
        if (!later || later->path() != whole.path())
            continue;
        for (LineRange &range : ranges)
            range = mapThrough(range, later->hunks());
    }

    QList<qsizetype> touched;
    QList<qsizetype> all;
    for (const Hunk &hunk : whole.hunks()) {
        const auto nearest = std::ranges::lower_bound(ranges, hunk.after.start, {}, &LineRange::end);
        if (nearest != ranges.end() && nearest->touches(hunk.after))
            touched.append(all.size());
        all.append(all.size());
    }
    // With repeated lines, two diffs can place a change differently, so no hunk may match. Then all are used.
    return touched.isEmpty() ? all : touched;
}

} // namespace

StagedEdits::StagedEdits(const QList<EditCall> &calls, const WorkspaceView &workspace, SeenFiles seen)
{
    Steps steps;
    QStringList remarks;
    for (const EditCall &call : calls) {
        steps.append(play(call, steps, workspace, seen, remarks.emplace_back()));
        if (steps.last())
            seen.addApplied(*steps.last());
    }
    m_changes = combine(steps);

    for (qsizetype index = 0; index < steps.size(); ++index) {
        const Result<FileChange> &step = steps.at(index);
        const auto file = std::ranges::find(std::as_const(m_changes), calls[index].path, &FileChange::path);
        if (!step)
            m_shares.append(std::unexpected(ToolOutput::failure(step.error())));
        else if (file == m_changes.cend() || step->hunks().isEmpty())
            m_shares.append(std::unexpected(ToolOutput{
                {.summary = QCoreApplication::translate("StagedEdits", "no change")},
                u"Nothing was written: the file would stay as it is. Its line ends are always kept."_s}));
        else
            m_shares.append(
                Share{file - m_changes.cbegin(), hunksTouchedBy(index, steps, *file), remarks[index]});
    }
}

QList<Hunk> StagedEdits::hunksOf(const Share &share) const
{
    QList<Hunk> hunks;
    for (const qsizetype index : share.hunks)
        hunks.append(m_changes[share.file].hunks()[index]);
    return hunks;
}

} // namespace systole
