#include "core/checkpoints/RewindPlanner.h"

#include "core/changes/Merge.h"

#include <QMap>

#include <ranges>

namespace systole {
namespace {

using Kind = FileState::Kind;
using Fit = RewindPlan::Item::Fit;

struct Step {
    StoredChange change;
    ChangeSource source;
};

/// Undoes the steps one by one, starting from the current file, so that the user's edits between two steps
/// are preserved too.
Result<RewindPlan::Item> undo(QList<Step> steps, bool withJobs, const BlobStore &blobs,
                              const WorkspaceView &workspace)
{
    const auto isBackground = [](const Step &step) { return step.source == ChangeSource::Background; };
    const bool onlyBackground = std::ranges::all_of(steps, isBackground);
    // Background steps before a rewind stay in the list, because that rewind may have undone them.
    for (qsizetype index = steps.size() - 1; index >= 0 && steps[index].source != ChangeSource::Rewind;
         --index) {
        if (isBackground(steps[index]) && !withJobs && !onlyBackground)
            steps.removeAt(index);
    }

    const StoredChange &latest = steps.constLast().change;
    const auto now = workspace.stateOf(latest.path);
    if (!now)
        return fail(now);
    FileState state = *now;
    // An edit records no mode, so it keeps the mode that undoing the later steps restored.
    std::optional<int> mode;
    Fit fit = Fit::Exact;
    for (const Step &step : std::as_const(steps) | std::views::reverse) {
        const auto before = blobs.get(step.change.before);
        const auto after = blobs.get(step.change.after);
        if (!before || !after)
            return fail(before ? after : before);
        if (state.matches(*after)) {
            state = *before;
        } else if (!state.matches(*before)) {
            const auto merged = mergeStates(*after, state, *before);
            fit = std::max(fit, merged ? Fit::Merged : Fit::Conflict);
            state = merged.value_or(*before);
        }
        if (before->mode)
            mode = state.mode;
        else if (state.kind == Kind::File && !state.mode)
            state.mode = mode;
    }

    RewindPlan::Item item{FileChange(latest.path, *now, state), fit,
                          std::ranges::max(steps, {}, &Step::source).source, latest.ignored};
    item.mayBeOnlyCopy =
        std::ranges::any_of(steps, [](const Step &step) { return step.change.mayBeOnlyCopy; });
    item.startsSelected = fit != Fit::Conflict && !item.mayBeOnlyCopy && (withJobs || !onlyBackground);
    return item;
}

} // namespace

RewindPlan planRewind(const QList<LogEntry> &log, const QString &mark, bool withJobs, const BlobStore &blobs,
                      const WorkspaceView &workspace)
{
    using Item = RewindPlan::Item;
    const auto marked = std::ranges::find(log, mark, &LogEntry::mark);
    RewindPlan plan{.isWithinLog = marked != log.end()};
    QMap<QString, QList<Step>> stepsByPath;
    for (const LogEntry &entry : log.sliced(plan.isWithinLog ? marked - log.begin() : 0)) {
        plan.uncovered += entry.uncovered;
        plan.jobsChangedFiles |= entry.source == ChangeSource::Background && !entry.changes.isEmpty();
        for (const StoredChange &change : entry.changes)
            stepsByPath[change.path].append({change, entry.source});
    }
    plan.uncovered.removeDuplicates();
    plan.uncovered.sort();

    QHash<QString, Item> items;
    ChangeSet changes;
    for (const auto &[path, steps] : stepsByPath.asKeyValueRange()) {
        const auto item = undo(steps, withJobs, blobs, workspace);
        if (!item) {
            plan.lost.append(path);
        } else if (!item->change.hunks().isEmpty()) {
            items.insert(path, *item);
            changes.append(item->change);
        }
    }

    plan.folders = takeImpliedFolders(changes);
    QList<Item> ignored;
    for (const FileChange &change : std::as_const(changes)) {
        const Item &item = *items.constFind(change.path());
        (item.ignored ? ignored : plan.items).append(item);
    }
    plan.items += ignored;
    return plan;
}

} // namespace systole
