#include "core/trial/BulkChanges.h"

#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/checkpoints/TreeScan.h"
#include "core/draft/UpperLayer.h"
#include "core/git/IgnoreRules.h"
#include "core/permissions/PermissionChain.h"
#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"
#include "core/trial/WriteVerdict.h"

#include <QFileInfo>

#include <cstdio>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

std::optional<struct stat> statusIn(const FileTree &files, const QString &path)
{
    struct stat status = {};
    const auto pinned = files.pin(path);
    return pinned && ::lstat(pinned->name.constData(), &status) == 0 ? std::optional(status) : std::nullopt;
}

/// A cache can carry code, and tools make it anew, so what a trial writes to one is dropped without a
/// question.
bool isSmallCache(const QString &path)
{
    static const QRegularExpression otherCaches(
        uR"(/(node_modules/\.(cache|vite|vite-temp)|\.eslintcache|\.hypothesis)\z)"_s);
    return isCacheFolder(QStringView(path).sliced(path.lastIndexOf(u'/') + 1)) || path.contains(otherCaches);
}

bool canLand(const struct stat &status)
{
    return S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) || S_ISLNK(status.st_mode);
}

/// Merely opening a file for writing copies it to the upper layer.
bool isUnchangedCopy(const struct stat &copy, const struct stat &real)
{
    return S_ISREG(copy.st_mode) && copy.st_mode == real.st_mode && copy.st_size == real.st_size
        && copy.st_mtim.tv_sec == real.st_mtim.tv_sec && copy.st_mtim.tv_nsec == real.st_mtim.tv_nsec;
}

/// Returns true if a rewind can cover `path` once `added` more has landed in it.
bool isSmall(const QString &path, Coverage::Size added)
{
    const Coverage::Size limit = Coverage().ignoredFolder;
    return !added.exceeds(limit) && walkTree(path, [&](const QString &, const struct stat &status) {
        added = {added.entries + 1, added.bytes + status.st_size};
        return !added.exceeds(limit);
    });
}

bool isOnAnotherMount(const QString &folder, const QString &other)
{
    // The kernel compares the mounts before it refuses to rename ".".
    return std::rename(QFile::encodeName(folder + u"/."_s).constData(),
                       QFile::encodeName(other + u"/."_s).constData())
        != 0
        && errno == EXDEV;
}

Result<void> copyWithTimes(const QString &source, const QString &target)
{
    const auto copy = [&](const QString &path, const struct stat &status) {
        const QString copied = target + path.sliced(source.size());
        const QByteArray name = QFile::encodeName(copied);
        std::error_code error;
        // The walk skips a name that is not UTF-8, so the copy would lack that file.
        const auto isUndecodable = [&path](const QString &inner) {
            return FileSignature::at(path + u'/' + inner).inode == 0;
        };
        if (S_ISDIR(status.st_mode))
            return std::ranges::none_of(namesInFolder(path), isUndecodable)
                && ::mkdir(name.constData(), status.st_mode | S_IRWXU) == 0;
        std::filesystem::copy(QFile::encodeName(path).constData(), name.constData(),
                              std::filesystem::copy_options::copy_symlinks, error);
        const std::array times{status.st_atim, status.st_mtim};
        return !error && ::utimensat(AT_FDCWD, name.constData(), times.data(), AT_SYMLINK_NOFOLLOW) == 0;
    };
    return walkTree(source, copy) ? Result<void>() : systemFailure(target);
}

} // namespace

BulkChanges::BulkChanges(const TrialPtr &trial, const Draft &scanned, const QStringList &tooLarge,
                         const Policy &policy)
    : m_trial(trial)
    , m_upper(scanned.upper())
    , m_replaced(scanned.hiddenIgnored())
{
    QStringList paths = scanned.index().ignoredSince.keys() + m_replaced.values() + tooLarge;
    paths.sort();
    QSet<QString> taken;
    for (const QString &path : std::as_const(paths)) {
        if (isAtOrBelowAny(path, taken))
            continue;
        taken.insert(path);
        if (const auto group = groupFor(path, policy))
            add(*group);
    }
}

void BulkChanges::planSteps(const QString &path, QList<Step> &steps, ChangeSet *modeChanges) const
{
    const auto upper = statusIn(m_upper, path);
    const auto real = statusIn({}, path);
    if (!upper || isWhiteout(*upper)) {
        if (real || (!upper && path.contains(QChar::ReplacementCharacter)))
            steps.append({path, real.has_value(), false});
        return;
    }
    const bool merges = real && !m_replaced.contains(path) && S_ISDIR(real->st_mode)
        && S_ISDIR(upper->st_mode) && !isOpaqueFolder(inUpperLayer(path));
    if (isSmallCache(path) || !canLand(*upper) || (real && isUnchangedCopy(*upper, *real)))
        return;
    for (const QString &name : merges ? namesInFolder(inUpperLayer(path)) : QStringList())
        planSteps(path + u'/' + name, steps, modeChanges);
    const auto stateOf = [](const struct stat &status) {
        return FileState{FileState::Kind::Folder, {}, int(status.st_mode & ALLPERMS)};
    };
    if (merges && modeChanges && upper->st_mode != real->st_mode)
        modeChanges->append({path, stateOf(*real), stateOf(*upper)});
    if (!merges)
        steps.append({path, real.has_value(), true});
}

std::optional<BulkChanges::Group> BulkChanges::groupFor(const QString &path, const Policy &policy)
{
    QList<Step> steps;
    planSteps(path, steps, &m_modeChanges);
    for (const Step &step : std::as_const(steps)) {
        if (!step.removes && !step.adds)
            m_undecodablePath = step.path;
    }
    if (steps.isEmpty())
        return std::nullopt;

    const QString &root = m_trial->layers.root;
    const bool isFolder =
        QFileInfo(steps.first().adds ? inUpperLayer(path) : path).isDir() || steps.first().path != path;
    const Verdict verdict = verdictOnWriting(policy, path);
    Group group{{.name = displayPath(path, root) + (isFolder ? u"/"_s : QString()),
                 .isProtected = policy.isProtected(path)},
                {path},
                verdict};

    const bool hasRulesInside = std::ranges::any_of(
        policy.deny + policy.ask, [&path](const Rule &rule) { return rule.reachesInto(path); });
    const auto check = [&](const QString &file) {
        const Verdict inside = hasRulesInside ? verdictOnWriting(policy, file) : verdict;
        const bool isRestricted = inside.outcome != Permission::Allow && !inside.rule.isEmpty();
        group.change.isProtected |= isRestricted || isWithinAny(file, policy.protectedFolders);
        if (isRestricted && inside.outcome > group.verdict.outcome)
            group.verdict = inside;
    };
    for (const Step &step : std::as_const(steps)) {
        const QString added = inUpperLayer(step.path);
        walkTree(step.adds ? added : QString(), [&](const QString &file, const struct stat &status) {
            check(step.path + file.sliced(added.size()));
            group.change.writtenFiles += S_ISDIR(status.st_mode) || !canLand(status) ? 0 : 1;
            group.change.writtenBytes += S_ISREG(status.st_mode) ? status.st_size : 0;
            return true;
        });
        walkTree(step.removes ? step.path : QString(), [&](const QString &file, const struct stat &status) {
            check(file);
            group.change.deletedFiles +=
                S_ISDIR(status.st_mode) || (step.adds && QFileInfo::exists(inUpperLayer(file))) ? 0 : 1;
            return true;
        });
    }

    // A mode alone does not let a command delete a whole folder or file that no rewind could bring back.
    const bool destroys = steps.first().path == path && steps.first().removes && group.change.deletedFiles > 0
        && verdict.step == Verdict::Step::Mode && !isSmall(path, {});
    if (group.change.isProtected || destroys)
        group.verdict.outcome = std::max(group.verdict.outcome, Permission::Ask);
    else if (group.verdict.outcome == Permission::Ask && !policy.managedRulesOnly && !policy.isSecret(path))
        group.change.rule = editRuleFor(path, isFolder, root);
    return group;
}

/// A build beside the sources leaves hundreds of files of one kind, which share a group. The kinds are never
/// source files, since the group's rule covers every file of its kind.
void BulkChanges::add(const Group &group)
{
    static const QRegularExpression buildOutput(
        uR"(\.(o|[ao]\.cmd|o\.d|a|so|lo|la|obj|class|pyc|gcda|gcno|log|tsbuildinfo)\z)"_s);
    const QString ending = buildOutput.match(group.change.name).captured();
    const auto sibling = std::ranges::find_if(m_groups, [&](const Group &each) {
        return !ending.isEmpty() && each.change.name.endsWith(ending)
            && each.verdict.outcome == group.verdict.outcome
            && each.change.rule.isEmpty() == group.change.rule.isEmpty() && !each.change.isProtected
            && !group.change.isProtected;
    });
    if (sibling == m_groups.end()) {
        m_groups.append(group);
        return;
    }
    sibling->paths += group.paths;
    BulkChange &change = sibling->change;
    change.name = u'*' + ending;
    change.writtenFiles += group.change.writtenFiles;
    change.writtenBytes += group.change.writtenBytes;
    change.deletedFiles += group.change.deletedFiles;
    change.rule = change.rule.isEmpty() ? QString() : u"Edit(%1)"_s.arg(change.name);
}

Result<BulkChanges::Landing> BulkChanges::prepareLanding(const QList<bool> &keeps) const
{
    Landing landing;
    if (!keeps.contains(true))
        return landing;
    const Overlay::Layers &layers = m_trial->layers;
    if (isOnAnotherMount(layers.folder, layers.root))
        landing.moves.stagingFolder = layers.root + u"/.systole-staging-"_s + newId();
    const QString workFolder =
        landing.moves.stagingFolder.isEmpty() ? layers.folder + u"/moved"_s : landing.moves.stagingFolder;
    Result<void> prepared = makePrivateFolder(workFolder);

    for (qsizetype index = 0; index < m_groups.size(); ++index) {
        const Group &group = m_groups[index];
        for (const QString &path : keeps.value(index) ? group.paths : QStringList()) {
            QList<Step> steps;
            planSteps(path, steps);
            for (const Step &step : std::as_const(steps))
                prepared = prepared ? addMoves(step, workFolder, landing) : prepared;
            if (!isSmall(path, {group.change.writtenFiles, group.change.writtenBytes}))
                landing.uncovered.append(path + (group.change.name.endsWith(u'/') ? u"/"_s : QString()));
        }
    }
    if (!prepared)
        removeTree(workFolder);
    return prepared ? Result<Landing>(landing) : fail(prepared);
}

Result<void> BulkChanges::addMoves(const Step &step, const QString &workFolder, Landing &landing) const
{
    const auto isAsBefore = [this](const QString &, const struct stat &status) {
        return FileSignature::of(status).changedNs <= m_trial->startNs;
    };
    if (step.removes && !walkTree(step.path, isAsBefore)) {
        landing.skipped.append(step.path);
        return {};
    }
    FileMoves &moves = landing.moves;
    if (step.removes)
        moves.removals.append({step.path, workFolder + u"/old-%1"_s.arg(moves.removals.size()),
                               FileSignature::at(step.path).inode});
    if (!step.adds)
        return {};

    // Sockets stay behind, and so do the deletion markers in a folder that the user has removed meanwhile.
    QString source = inUpperLayer(step.path);
    walkTree(source, [](const QString &file, const struct stat &status) {
        return canLand(status) || QFile::remove(file);
    });
    if (!moves.stagingFolder.isEmpty()) {
        const QString copy = workFolder + u"/new-%1"_s.arg(moves.additions.size());
        if (auto copied = copyWithTimes(std::exchange(source, copy), copy); !copied)
            return copied;
    }
    moves.additions.append(
        {source, step.path, FileSignature::at(source).inode, FileTree().missingFoldersAbove(step.path)});
    return {};
}

QString BulkChanges::inUpperLayer(const QString &path) const
{
    return m_trial->layers.upper() + path.sliced(m_trial->layers.root.size());
}

} // namespace systole
