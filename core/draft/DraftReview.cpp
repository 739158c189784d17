#include "core/draft/DraftReview.h"

#include "core/base/Paths.h"
#include "core/changes/Merge.h"
#include "core/changes/Rebase.h"
#include "core/draft/HunkAuthors.h"
#include "core/git/GitSetup.h"
#include "core/permissions/PermissionChain.h"

#include <QtConcurrentMap>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = FileState::Kind;

/// Rebases the draft's hunks onto the user's text if possible. Otherwise the draft's file replaces the user's
/// file as a whole.
Rebased conflictOf(const QString &path, const std::optional<FileState> &base, const FileState &real,
                   const FileState &drafted)
{
    const auto isText = [](const FileState &state) {
        return state.kind == Kind::File && TextFile::decode(state.bytes);
    };
    if (!base || !isText(*base) || !isText(real) || !isText(drafted) || base->bytes == drafted.bytes) {
        const FileChange whole(path, real, drafted);
        return {whole, QList<bool>(whole.hunks().size(), true)};
    }

    const auto [moved, collides] = rebase({path, *base, drafted}, *TextFile::decode(real.bytes));
    QList<Splice> splices;
    QList<bool> collisions;
    for (qsizetype hunk = 0; hunk < moved.hunks().size(); ++hunk) {
        const Splice splice = moved.spliceOf(hunk);
        // The user may have made the very same change.
        if (splice.lines != moved.baseLines().sliced(splice.replaced.start, splice.replaced.count)) {
            splices.append(splice);
            collisions.append(collides[hunk]);
        }
    }
    const FileChange change(path, moved.base(), splices, moved.proposed());
    return {change.withModes(real.mode, drafted.mode == base->mode ? real.mode : drafted.mode), collisions};
}

/// A script can create a protected file that Edit could not, because only existing paths can be mounted
/// read-only.
bool isGuarded(const QString &path, const Policy &drafting)
{
    return evaluate(drafting, {u"Edit"_s, Action::Kind::Edit, path, path}).outcome != Permission::Allow;
}

/// Names the folder with the most changes, which is most likely a build that git does not ignore.
std::unexpected<Error> tooLarge(const Draft &draft)
{
    QMap<QString, int> counts;
    for (const auto &[path, entry] : draft.index().entries.asKeyValueRange())
        counts[displayPath(path, draft.root()).section(u'/', 0, 0)] += entry.isPending() ? 1 : 0;
    return fail(
        ErrorKind::TooLarge,
        DraftReviewer::tr("The draft is too large to review: the limit is %L1 files and %2 MiB. Most are in "
                          "%3. Have the model delete what was generated, or add it to .gitignore.")
            .arg(DraftReviewer::maxChanges)
            .arg(DraftReviewer::maxBytes >> 20)
            .arg(std::ranges::max_element(std::as_const(counts)).key()));
}

} // namespace

ChangeSet DraftReview::changesForPatch() const
{
    ChangeSet changes;
    for (const FileChange &change : request.changes) {
        if (const QString &path = change.path(); conflictBases.contains(path))
            changes.append({path, conflictBases[path], drafted[path]});
        else if (!request.draft->unknownBase.contains(path))
            changes.append(change);
    }
    return changes;
}

ProjectWrite DraftReview::writeFor(const Decision &decision, const QString &mark) const
{
    return {ChangeSource::Edit, decision.reviewed, decision.hunks, folders, mark, true};
}

Decision DraftReview::withDependentsPostponed(Decision decision) const
{
    for (qsizetype swap = 0; swap < decision.later.size(); ++swap) {
        const FileChange &change = request.changes[swap];
        if ((change.before().kind == Kind::Folder) == (change.after().kind == Kind::Folder)
            || decision.hunks[swap].contains(true))
            continue;
        QList<qsizetype> parts;
        for (qsizetype file = 0; file < decision.later.size(); ++file) {
            if (isWithin(request.changes[file].path(), change.path()))
                parts.append(file);
        }
        if (std::ranges::none_of(parts, [&](qsizetype file) { return decision.later[file].contains(true); }))
            continue;
        for (const qsizetype file : std::as_const(parts))
            std::ranges::transform(decision.hunks[file], decision.later[file].begin(), std::logical_not());
    }
    return decision;
}

Decision DraftReview::forDraft(const Decision &decision) const
{
    Decision result = decision;
    for (qsizetype file = 0; file < decision.later.size(); ++file) {
        const QList<bool> &later = decision.later[file];
        if (!later.contains(true))
            continue;
        // The user's rewrite of a hunk for later waits in the ReviewRecord.
        QMap<int, QByteArrayList> rewrites;
        for (int hunk = 0; hunk < later.size(); ++hunk) {
            result.hunks[file][hunk] |= later[hunk];
            if (const Splice splice = decision.reviewed[file].spliceOf(hunk);
                !later[hunk] && splice != request.changes[file].spliceOf(hunk))
                rewrites.insert(hunk, splice.lines);
        }
        result.reviewed[file] = request.changes[file].withRewrites(rewrites);
    }
    return result;
}

ChangeSet DraftReview::keptBy(const Decision &decision) const
{
    const Decision inDraft = forDraft(decision);
    ChangeSet kept;
    for (qsizetype file = 0; file < decision.later.size(); ++file) {
        if (const FileChange &change = inDraft.reviewed[file]; decision.later[file].contains(true))
            kept.append({change.path(), change.stateWith(decision.hunks[file]),
                         change.stateWith(inDraft.hunks[file])});
    }
    return kept;
}

void DraftReview::markReviewed(Draft &draft, ChangeRecorder &recorder, const Decision &decision) const
{
    QSet<QString> colliding;
    for (qsizetype file = 0; file < decision.later.size(); ++file) {
        for (qsizetype hunk = 0; hunk < request.collisions.value(file).size(); ++hunk) {
            if (decision.later[file][hunk] && request.collisions[file][hunk])
                colliding.insert(request.changes[file].path());
        }
    }

    const ChangeSet kept = keptBy(decision);
    QMap<QString, FileState> decided = drafted;
    ChangeSet partlyDecided;
    for (const FileChange &change : kept) {
        // A file of which nothing was decided keeps its base, and so any conflict that it has.
        const auto proposal = std::ranges::find(request.changes, change.path(), &FileChange::path);
        if (change.before().matches(proposal->before()) && change.after().matches(proposal->after()))
            decided.remove(change.path());
        else
            partlyDecided.append(change);
    }
    for (const FileChange &folder : foldersAround(kept, folders))
        decided.remove(folder.path());
    // If this fails, the only effect is that the rejected hunks come up for review again.
    std::ignore = draft.markReviewed(decided, partlyDecided, colliding);
    QStringList settled = decided.keys();
    settled.removeIf(
        [&kept](const QString &path) { return std::ranges::count(kept, path, &FileChange::path) > 0; });
    HunkAuthors(draft.layers().folder).forget(settled);
    recorder.syncDraft();
    recorder.endDraft();
}

Result<DraftReview> DraftReviewer::review(const Draft &draft, const Policy &policy)
{
    const auto &entries = draft.index().entries;
    QStringList paths = entries.keys();
    paths.removeIf([&entries](const QString &path) { return !entries.find(path)->isPending(); });
    if (paths.size() > maxChanges)
        return tooLarge(draft);

    std::atomic<qint64> bytes = 0;
    const QList<std::optional<Item>> found = QtConcurrent::blockingMapped(paths, [&](const QString &path) {
        auto item = bytes > maxBytes ? std::nullopt : itemFor(path, *entries.find(path), draft);
        bytes += item ? std::max(item->drafted.bytes.size(), item->change.before().bytes.size()) : 0;
        return item;
    });
    if (bytes > maxBytes)
        return tooLarge(draft);

    DraftReview review;
    ReviewRequest &request = review.request;
    DraftFacts facts{.unreviewable = draft.unreviewable().values(), .filesFolder = draft.layers().upper()};
    QHash<QString, Item> items;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QString &path = paths.at(index);
        const std::optional<Item> &item = found[index];
        if (!item) {
            facts.unreviewable.append(path);
            continue;
        }
        items.insert(path, *item);
        review.drafted.insert(path, item->drafted);
        if (item->conflictBase)
            review.conflictBases.insert(path, *item->conflictBase);
        if (!item->change.hunks().isEmpty())
            request.changes.append(item->change);
    }
    m_items = items;

    review.folders = takeImpliedFolders(request.changes);
    Policy drafting = policy;
    drafting.mode = PermissionMode::Draft;
    const QStringList executedByGit =
        request.changes.isEmpty() ? QStringList() : GitSetup::of(draft.root()).executedPaths;
    for (const FileChange &change : std::as_const(request.changes)) {
        request.collisions.append(items.constFind(change.path())->collisions);
        if (!request.collisions.constLast().isEmpty())
            (review.conflictBases.contains(change.path()) ? facts.conflicts : facts.unknownBase)
                .append(change.path());
        if (isGuarded(change.path(), drafting) || isWithinAny(change.path(), executedByGit))
            request.protectedPaths.append(change.path());
    }
    facts.unreviewable.sort();
    request.draft = facts;
    return review;
}

Result<DraftReview> DraftReviewer::reviewAll(Draft &draft, const Policy &policy,
                                             const std::function<void()> &scan)
{
    scan();
    IgnoredFiles ignored = draft.listIgnoredFiles();
    if (!ignored.moved.isEmpty()) {
        scan();
        ignored = draft.listIgnoredFiles();
    }
    auto all = review(draft, policy);
    if (all) {
        all->request.authors = HunkAuthors(draft.layers().folder).of(all->request.changes);
        all->request.draft->ignoredFiles = ignored.count;
        all->request.draft->ignoredPaths = ignored.paths;
        all->request.draft->ignoredFilesHoldWork = IgnoredFiles::holdWork(draft.index(), draft.upper());
    }
    return all;
}

std::optional<DraftReviewer::Item> DraftReviewer::itemFor(const QString &path, const DraftIndex::Entry &entry,
                                                          const Draft &draft) const
{
    const BlobStore &blobs = draft.blobs();
    const auto signature = FileSignature::at(draft.lower().nameOf(path));
    if (const auto known = m_items.constFind(path); known != m_items.cend() && known->base == entry.base
        && known->stored == entry.drafted && !entry.original && known->byTool == entry.byTool
        && known->real == signature)
        return *known;

    const auto real = FileState::read(path, draft.lower());
    const auto drafted = blobs.get(entry.drafted);
    if (!real || !drafted)
        return std::nullopt;
    std::optional<FileState> base;
    if (const auto kept = entry.base ? blobs.get(*entry.base) : fail(ErrorKind::NotFound, {}))
        base = *kept;
    const auto merged =
        base && !entry.original ? mergeStates(*base, *real, *drafted) : entry.mergedWith(*real, blobs);
    auto [change, collisions] =
        merged ? Rebased{{path, *real, *merged}} : conflictOf(path, base, *real, *drafted);
    // An edit writes through hard links, as it would without a draft. A command changed only this one path.
    if (entry.byTool && change.isPlainEdit() && (real->mode.value_or(0) & S_IWUSR))
        change = change.withModes({}, {});
    return Item{entry.base, entry.drafted, entry.byTool, signature.invalidatedIfRecent(currentTimeNs()),
                *drafted,   change,        collisions,   merged ? std::nullopt : base};
}

} // namespace systole
