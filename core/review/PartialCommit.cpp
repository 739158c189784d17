#include "core/review/PartialCommit.h"

#include "core/base/Paths.h"
#include "core/changes/Rebase.h"
#include "core/platform/RealPath.h"
#include "core/platform/RunProcess.h"
#include "core/workspace/FileWrite.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = FileState::Kind;

bool isBlob(const FileState &state)
{
    return state.kind == Kind::File || state.kind == Kind::Link;
}

bool belongsTo(const GitRepository &repository, QString path)
{
    if (!isWithin(path, repository.workingTree()) || repository.relative(path).split(u'/').contains(u".git"))
        return false;
    while ((path = QFileInfo(path).path()) != repository.workingTree()) {
        if (QFileInfo::exists(path + u"/.git"_s))
            return false;
    }
    return true;
}

QByteArray nameIn(const GitRepository &repository, const FileChange &change)
{
    return QFile::encodeName(repository.relative(change.path())) + '\0';
}

Result<QString> lineOf(const Result<QByteArray> &output)
{
    return output ? Result<QString>(QString::fromLatin1(output->trimmed())) : fail(output);
}

} // namespace

PartialCommit::PartialCommit(const GitRepository &repository)
    : m_repository(repository)
{
}

Result<QStringList> PartialCommit::takeUncommittable(const GitRepository &repository, ChangeSet &changes)
{
    changes.removeIf(
        [](const FileChange &change) { return !isBlob(change.before()) && !isBlob(change.after()); });
    QStringList paths;
    QByteArray names;
    for (const FileChange &change : std::as_const(changes)) {
        if (!belongsTo(repository, change.path()))
            paths.append(change.path());
        else
            names += "./" + nameIn(repository, change); // Git would read a leading colon as pathspec magic.
    }
    const auto ignored = runAndWait(repository.process({u"check-ignore"_s, u"-z"_s, u"--stdin"_s}), names);
    if (!ignored || ignored->exitCode > 1)
        return ignored ? fail(ErrorKind::Io, QString::fromUtf8(ignored->standardError).trimmed())
                       : fail(ignored);
    for (const QString &path : repository.pathsIn(ignored->standardOutput))
        paths.append(QDir::cleanPath(path));
    changes.removeIf([&paths](const FileChange &change) { return paths.contains(change.path()); });
    return paths;
}

Result<PartialCommit> PartialCommit::prepare(const GitRepository &repository, const ChangeSet &changes)
{
    // Git would record the commit as the end of that merge, without the merged files.
    for (const QString &name : {u"/MERGE_HEAD"_s, u"/CHERRY_PICK_HEAD"_s, u"/REVERT_HEAD"_s}) {
        if (QFileInfo::exists(repository.gitFolder() + name))
            return fail(ErrorKind::Conflict,
                        tr("A merge, cherry-pick or revert is under way. Finish that with git."));
    }
    PartialCommit commit(repository);
    if (!commit.m_folder->isValid())
        return fail(ErrorKind::Io, commit.m_folder->errorString());
    const auto conflicts = repository.run({u"ls-files"_s, u"--unmerged"_s});
    if (!conflicts || !conflicts->isEmpty())
        return conflicts
            ? fail(ErrorKind::Conflict, tr("Git has conflicts that are not resolved. Resolve them first."))
            : fail(conflicts);
    const auto head = lineOf(
        repository.run({u"rev-list"_s, u"--max-count=1"_s, u"--ignore-missing"_s, u"HEAD"_s, u"--"_s}));
    const auto parent = head && head->isEmpty() ? lineOf(repository.run({u"mktree"_s})) : head;
    if (!parent)
        return fail(parent);
    commit.m_parent = *parent;
    if (const auto filled = commit.fillIndex(changes); !filled)
        return fail(filled);
    return commit;
}

Result<void> PartialCommit::fillIndex(const ChangeSet &changes) const
{
    const auto before = treeWith(changes, Side::Before);
    const auto after = before ? treeWith(changes, Side::After) : before;
    const auto wanted = after ? diff({u"diff-tree"_s, u"-r"_s, *before, *after}) : fail(after);
    const auto others = wanted ? diff({u"diff-tree"_s, u"-r"_s, *before, m_parent}) : wanted;
    const auto replayed = others ? replay(*wanted, *others) : fail(others);
    if (!replayed)
        return fail(replayed);
    if (!replayed->collisions.isEmpty())
        return fail(
            ErrorKind::Conflict,
            tr("These hunks cannot be committed alone, because they build on work that is not committed: %1.")
                .arg(replayed->collisions.mid(0, 5).join(u", ")));

    // Starting from a copy of the user's index spares git from reading every file again.
    const QString index = indexFile();
    if (QFile copy(index); QFile::copy(m_repository.indexFile(), index) && copy.open(QIODevice::ReadWrite))
        copy.setFileTime(QFileInfo(m_repository.indexFile()).lastModified(), QFile::FileModificationTime);
    const auto reset = runGit(git({u"read-tree"_s, u"--reset"_s, m_parent}, index));
    const auto filled = reset
        ? runGit(git({u"update-index"_s, u"-z"_s, u"--index-info"_s}, index), replayed->indexInfo)
        : reset;
    return filled ? Result<void>() : fail(filled);
}

/// Returns HEAD's tree with one side of `changes` in it. Git reads the files from a stand-in for the working
/// tree, so that it applies the repository's filters and line-end conversion.
Result<QString> PartialCommit::treeWith(const ChangeSet &changes, Side side) const
{
    const QTemporaryDir standIn(m_folder->filePath(u"files"_s));
    if (!standIn.isValid())
        return fail(ErrorKind::Io, standIn.errorString());
    const QString folder = realPath(standIn.path());
    QByteArray present;
    QByteArray missing;
    for (const FileChange &change : changes) {
        FileState state = side == Side::Before ? change.before() : change.after();
        (isBlob(state) ? present : missing) += nameIn(m_repository, change);
        if (!isBlob(state))
            continue;
        if (!state.mode)
            state.mode = FileState::read(change.path()).value_or(FileState()).mode;
        const QString path = folder + u'/' + m_repository.relative(change.path());
        if (const auto written = FileWrite{path, {}, state, FileTree().missingFoldersAbove(path)}.perform();
            !written)
            return fail(written);
    }

    const auto run = [&](const QStringList &arguments, const QByteArray &input = {}) {
        ProcessSpec process =
            git(QStringList{u"--git-dir="_s + m_repository.gitFolder(), u"--work-tree="_s + folder, u"-c"_s,
                            u"core.fsmonitor=false"_s, u"-c"_s, u"core.sparseCheckout=false"_s}
                    + arguments,
                folder + u".index"_s);
        process.workingFolder = folder;
        return runGit(process, input);
    };
    auto step = run({u"read-tree"_s, m_parent});
    step = step ? run({u"update-index"_s, u"--force-remove"_s, u"-z"_s, u"--stdin"_s}, missing) : step;
    step = step ? run({u"update-index"_s, u"--add"_s, u"--replace"_s, u"-z"_s, u"--stdin"_s}, present) : step;
    return lineOf(step ? run({u"write-tree"_s, u"--missing-ok"_s}) : step);
}

Result<PartialCommit::TreeDiff> PartialCommit::diff(const QStringList &arguments) const
{
    const auto output = m_repository.run(
        QStringList{arguments.first(), u"--raw"_s, u"-z"_s, u"--no-renames"_s} + arguments.sliced(1)
        << u"--"_s);
    if (!output)
        return fail(output);
    TreeDiff changes;
    const QByteArrayList fields = output->split('\0');
    for (qsizetype index = 0; index + 1 < fields.size(); index += 2) {
        const QByteArrayList words = fields[index].mid(1).split(' ');
        changes.insert(fields[index + 1],
                       {{words.value(0), words.value(2)}, {words.value(1), words.value(3)}});
    }
    return changes;
}

/// Makes the `wanted` changes to a tree that differs from their starting point by `others`.
Result<PartialCommit::Replayed> PartialCommit::replay(const TreeDiff &wanted, const TreeDiff &others) const
{
    Replayed replayed;
    for (const auto &[path, change] : wanted.asKeyValueRange()) {
        const auto entry =
            replay(change.first, change.second, others.contains(path) ? others[path].second : change.first);
        if (!entry)
            return fail(entry);
        if (*entry)
            replayed.indexInfo += (*entry)->mode + ' ' + (*entry)->id + '\t' + path + '\0';
        else
            replayed.collisions.append(QFile::decodeName(path));
    }
    return replayed;
}

/// Returns nullopt if the change collides with how `target` differs from `from`.
Result<std::optional<PartialCommit::Entry>> PartialCommit::replay(const Entry &from, const Entry &to,
                                                                  const Entry &target) const
{
    if (target == from || target == to)
        return to;
    const auto contents = contentsOf({from, to, target});
    if (!contents)
        return fail(contents);
    if (contents->isEmpty())
        return std::nullopt;
    const std::optional<QByteArray> content = replayChange(contents->at(0), contents->at(1), contents->at(2));
    if (!content)
        return std::nullopt;
    return entryWith(from.mode == to.mode ? target.mode : to.mode, *content);
}

/// Returns an empty list unless every entry is a regular file.
Result<QByteArrayList> PartialCommit::contentsOf(const QList<Entry> &entries) const
{
    QByteArrayList contents;
    for (const Entry &entry : entries) {
        if (!entry.mode.startsWith("100"))
            return QByteArrayList();
        const auto content = runGit(git({u"cat-file"_s, u"blob"_s, QString::fromLatin1(entry.id)}));
        if (!content)
            return fail(content);
        contents.append(*content);
    }
    return contents;
}

Result<PartialCommit::Entry> PartialCommit::entryWith(const QByteArray &mode, const QByteArray &content) const
{
    const auto id = runGit(git({u"hash-object"_s, u"-w"_s, u"--no-filters"_s, u"--stdin"_s}), content);
    return id ? Result<Entry>({mode, id->trimmed()}) : fail(id);
}

/// Works like withChangesBeside(), for entries of any kind.
Result<PartialCommit::Entry> PartialCommit::changedBeside(const Entry &base, const Entry &wanted,
                                                          const Entry &other) const
{
    if (base == other)
        return wanted;
    const auto contents = contentsOf({base, wanted, other});
    if (!contents)
        return fail(contents);
    if (contents->isEmpty())
        return base;
    return entryWith(base.mode == other.mode ? wanted.mode : base.mode,
                     withChangesBeside(contents->at(0), contents->at(1), contents->at(2)));
}

/// Puts `entries` into the prepared index, and returns the index's tree.
Result<QString> PartialCommit::stage(const QMap<QByteArray, Entry> &entries) const
{
    QByteArray info;
    for (const auto &[path, entry] : entries.asKeyValueRange())
        info += entry.mode + ' ' + entry.id + '\t' + path + '\0';
    const auto staged = runGit(git({u"update-index"_s, u"-z"_s, u"--index-info"_s}, indexFile()), info);
    return lineOf(staged ? runGit(git({u"write-tree"_s, u"--missing-ok"_s}, indexFile())) : staged);
}

Result<void> PartialCommit::takeWorkingFiles(const ChangeSet &repairs)
{
    const auto tree = stage({});
    const auto first = tree ? treeWith(repairs, Side::Before) : tree;
    const auto now = first ? treeWith(repairs, Side::After) : first;
    m_tree = tree.value_or(QString());
    const auto repaired = now ? addRepairs(*first, *now) : fail(now);
    const auto changes = repaired ? diff({u"diff-tree"_s, u"-r"_s, m_tree, *now}) : fail(repaired);
    const auto paths = changes
        ? runGit(git({u"ls-files"_s, u"-z"_s, u"--modified"_s, u"--others"_s, u"--exclude-standard"_s},
                     indexFile()))
        : fail(changes);
    if (!paths)
        return fail(paths);
    m_usersChanges = *changes;
    const QByteArrayList names = paths->split('\0');
    m_usersPaths = {names.begin(), names.end()};
    return {};
}

/// Adds the changes from the tree `first` to the tree `now`.
Result<void> PartialCommit::addRepairs(const QString &first, const QString &now)
{
    const auto repairs = diff({u"diff-tree"_s, u"-r"_s, first, now});
    const auto usersWork = repairs ? diff({u"diff-tree"_s, u"-r"_s, first, m_tree}) : repairs;
    if (!usersWork)
        return fail(usersWork);
    QMap<QByteArray, Entry> entries;
    for (const auto &[path, repair] : repairs->asKeyValueRange()) {
        const Entry planned = usersWork->value(path, {{}, repair.first}).second;
        const auto wanted = changedBeside(repair.first, repair.second, planned);
        const auto entry = wanted ? replay(repair.first, *wanted, planned) : fail(wanted);
        if (!entry)
            return fail(entry);
        entries.insert(path, entry->value_or(planned));
    }
    const auto tree = stage(entries);
    m_tree = tree.value_or(QString());
    return tree ? Result<void>() : fail(tree);
}

Result<QStringList> PartialCommit::unstageUsersWork() const
{
    const auto byHooks = diff({u"diff-tree"_s, u"-r"_s, m_tree, u"HEAD"_s});
    if (!byHooks)
        return fail(byHooks);
    QMap<QByteArray, Entry> entries;
    QStringList paths;
    for (const auto &[path, change] : byHooks->asKeyValueRange()) {
        const auto entry = m_usersChanges.contains(path)
            ? changedBeside(change.first, change.second, m_usersChanges[path].second)
            : m_usersPaths.contains(path) ? change.first
                                          : change.second;
        if (!entry)
            return fail(entry);
        entries.insert(path, *entry);
        if (*entry != change.second)
            paths.append(QFile::decodeName(path));
    }
    if (paths.isEmpty())
        return paths;
    const auto tree = stage(entries);
    return tree ? Result<QStringList>(paths) : fail(tree);
}

ProcessSpec PartialCommit::amendProcess() const
{
    return git({u"commit"_s, u"--amend"_s, u"--no-edit"_s, u"--no-verify"_s, u"--cleanup=verbatim"_s},
               indexFile());
}

ProcessSpec PartialCommit::commitProcess() const
{
    // A line that starts with "#" may name an issue, so it is no comment here.
    return git({u"commit"_s, u"--cleanup=whitespace"_s, u"--file=-"_s}, indexFile());
}

bool PartialCommit::hasHeadMoved() const
{
    const QString head = m_repository.head();
    return !head.isEmpty() && head != m_parent;
}

Result<void> PartialCommit::updateUsersIndex() const
{
    // The commit is read back, because a hook may have changed it.
    const auto committed = diff({u"diff-tree"_s, u"-r"_s, m_parent, u"HEAD"_s});
    const auto staged = committed ? diff({u"diff-index"_s, u"--cached"_s, m_parent}) : committed;
    const auto replayed = staged ? replay(*committed, *staged) : fail(staged);
    const auto updated = replayed
        ? runGit(git({u"update-index"_s, u"-z"_s, u"--index-info"_s}), replayed->indexInfo)
        : fail(replayed);
    if (!updated)
        return fail(updated.error().kind,
                    tr("Git's index lacks the commit, so it would take it back. `git reset` mends that, and "
                       "unstages everything. %1")
                        .arg(updated.error().message));
    // Without the files' times, scripts that use `git diff-index` would take the files for changed.
    std::ignore = runGit(git({u"update-index"_s, u"-q"_s, u"--refresh"_s}));
    if (!replayed->collisions.isEmpty())
        return fail(
            ErrorKind::Conflict,
            tr("You had staged other versions of the committed lines, and those are still staged: %1.")
                .arg(replayed->collisions.join(u", ")));
    return {};
}

ProcessSpec PartialCommit::git(const QStringList &arguments, const QString &index) const
{
    ProcessSpec process = userGitProcess(m_repository.workingTree(), arguments);
    if (!index.isEmpty())
        process.environment.insert(u"GIT_INDEX_FILE"_s, index);
    return process;
}

} // namespace systole
