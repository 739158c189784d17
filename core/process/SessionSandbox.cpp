#include "core/process/SessionSandbox.h"

#include "core/base/Paths.h"
#include "core/git/GitProcess.h"
#include "core/git/GitSetup.h"
#include "core/git/TrackedFiles.h"
#include "core/permissions/EnvFiles.h"
#include "core/permissions/RuleFiles.h"
#include "core/permissions/RuleMatch.h"
#include "core/permissions/SandboxView.h"
#include "core/permissions/Secrets.h"
#include "core/platform/Files.h"
#include "core/platform/RealPath.h"
#include "core/process/ToolCaches.h"
#include "core/process/Trial.h"

#include <QDir>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using enum Mount::Access;

constexpr qsizetype maxMounts = 1500;
constexpr qsizetype maxAbandoned = 32;
constexpr qint64 maxEnvFileBytes = 1 << 20;
constexpr qint64 maxConfigBytes = 1 << 20;
constexpr QStringView tmp = u"/tmp";
constexpr QStringView trustedInTmp = u"/.approved";
constexpr QStringView maskedFilesVariable = u"SYSTOLE_MASKED_FILES";

Result<void> writeFile(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0 || !file.flush())
        return fail(ErrorKind::Io, u"%1: %2"_s.arg(path, file.errorString()));
    return {};
}

/// A command that runs on an overlay may not have been approved, so it must not write to real files.
void grantWorkFolders(MountPlan &plan, const Policy &policy, bool readOnly, bool hasOverlay)
{
    const bool mayWriteRealFiles = !hasOverlay && policy.mode != PermissionMode::Draft;
    for (const QString &folder : policy.workFolders) {
        const bool isOverlaid = hasOverlay && isWithin(folder, policy.workFolders.first());
        plan.grant({!readOnly && (isOverlaid || mayWriteRealFiles) ? Writable : ReadOnly, folder});
    }
}

} // namespace

SessionSandbox::SessionSandbox(const Locations &locations, const QString &projectRoot,
                               const QString &sessionId, const QStringList &shown)
    : m_locations(locations)
    , m_root(projectRoot)
    , m_folder(realPath(locations.cache + u"/sandboxes"_s) + u'/' + sessionId)
    , m_toolCache(realPath(locations.cache + u"/tools"_s) + u'/' + digestOf(projectRoot.toUtf8()).first(32))
    , m_shown(shown)
{
}

SessionSandbox::~SessionSandbox()
{
    m_sandbox.reset();
    if (m_lock)
        removeTree(m_folder);
}

QString SessionSandbox::privateTmp() const
{
    return m_folder + tmp.toString();
}

QString SessionSandbox::environmentFile() const
{
    return m_folder + u"/environment.sh"_s;
}

QString SessionSandbox::trialsFolder() const
{
    return m_folder + u"/trials"_s;
}

bool SessionSandbox::supportsTrials()
{
    std::call_once(m_tryingOverlay, [this] { m_supportsTrials = Trial::begin(*this, m_root).has_value(); });
    return m_supportsTrials;
}

Result<NetworkPtr> SessionSandbox::sharedNetwork()
{
    const auto works = check();
    return works ? Result<NetworkPtr>(m_sandbox->sharedNetwork()) : fail(works);
}

QStringList SessionSandbox::withheldVariables(const QProcessEnvironment &environment, const Policy &policy)
{
    QStringList names = environment.keys();
    names.removeIf([&](const QString &name) {
        return policy.sandbox.keptVariables.contains(name)
            || !isSecretVariable(name, environment.value(name));
    });
    return names;
}

Result<void> SessionSandbox::check()
{
    std::call_once(m_opening, [this] { m_state = open(); });
    return m_state;
}

QStringList SessionSandbox::protectPaths(const QStringList &paths)
{
    const QStringList names = Policy::agentConfigurationNames();
    QStringList added;
    const std::scoped_lock lock(m_mutex);
    for (const QString &path : paths) {
        if (names.contains(path.section(u'/', -1)) && !m_guarded.contains(path))
            added.append(*m_guarded.insert(path));
    }
    return added;
}

Result<ProcessSpec> SessionSandbox::wrap(ProcessSpec spec, const Policy &policy, const Options &options)
{
    if (const auto works = check(); !works)
        return fail(works);

    MountPlan plan(spec.overlay);
    const ToolCaches caches = cachesFor(options.isTrusted);
    grantOwnFolders(plan, policy, caches);
    grantWorkFolders(plan, policy, options.readOnly, bool(spec.overlay));
    plan.grant({options.mayExport ? Writable : ReadOnly, environmentFile()});
    for (const QString &path : options.view + caches.installations()) {
        if (!isWithinAny(realPath(path), policy.workFolders))
            plan.show(path);
    }
    if (m_locations.home != policy.home)
        plan.grant({ReadOnly, m_locations.home, policy.home, true});
    guardConfiguration(plan, policy);
    const auto masked = maskEnvFiles(plan, policy, options.maskedFolders);
    if (!masked)
        return fail(masked);
    if (*masked > 0)
        spec.environment.insert(maskedFilesVariable.toString(), QString::number(*masked));
    hideSecrets(plan, policy);
    for (const QString &name : withheldVariables(spec.environment, policy))
        spec.environment.remove(name);
    const bool hasHosts = options.network && options.network != m_sandbox->sharedNetwork();
    spec.environment.insert(caches.environment(hasHosts));
    for (const QString &name : u"TMPDIR TMP TEMP XDG_RUNTIME_DIR"_s.split(u' '))
        spec.environment.insert(
            name, tmp.toString() + (options.isTrusted ? trustedInTmp : QStringView()).toString());
    if (QFileInfo::exists(m_root + u"/gradlew"_s) || QFileInfo::exists(spec.workingFolder + u"/gradlew"_s))
        caches.linkGradleDistributions();
    // In a partial clone, even `git log` would fetch, and run any program that the repository configures for
    // fetching.
    if (options.readOnly && !hasHosts)
        spec.environment.insert(u"GIT_ALLOW_PROTOCOL"_s, u"none"_s);
    redirectLfs(plan, spec.environment);
    const QList<Mount> mounts = plan.mounts();
    if (mounts.size() > maxMounts)
        return fail(
            ErrorKind::TooLarge,
            u"The sandbox would have to cover %1 paths for the user's deny rules, and the limit is %2. The "
            "rules should name folders, not single files."_s.arg(mounts.size())
                .arg(maxMounts));

    return m_sandbox->wrap(spec, mounts, options.network ? options.network : m_sandbox->sharedNetwork());
}

bool SessionSandbox::masksFiles(const ProcessSpec &spec)
{
    return spec.environment.contains(maskedFilesVariable.toString());
}

Result<OverlayPtr> SessionSandbox::mountOverlay(const Overlay::Layers &layers)
{
    if (const auto works = check(); !works)
        return fail(works);
    return m_sandbox->mountOverlay(layers);
}

Result<void> SessionSandbox::open()
{
    auto sandbox = Sandbox::open(privateTmp());
    auto lock = sandbox ? lockFolder(m_folder, LockMode::Shared) : fail(sandbox);
    if (!lock)
        return fail(lock);
    m_sandbox = std::move(*sandbox);
    m_lock = std::move(*lock);
    removeIdleFolders(QFileInfo(m_folder).path(), 1, maxAbandoned); // These are left by crashed sessions.

    removeTree(trialsFolder());
    for (const Result<void> &step :
         {makePrivateFolder(privateTmp() + trustedInTmp.toString()), cachesFor(true).create(),
          cachesFor(false).create(), writeFile(environmentFile(), {}),
          writeFile(m_folder + u"/pnpmrc"_s, "store-dir=" + QFile::encodeName(m_toolCache) + "/pnpm\n"),
          writeFile(m_folder + u"/lfs.gitconfig"_s, "[lfs]\nstorage = /tmp/.git-lfs\n")}) {
        if (!step)
            return step;
    }
    return {};
}

ToolCaches SessionSandbox::cachesFor(bool isTrusted) const
{
    return {isTrusted ? m_toolCache : m_toolCache + u"-unapproved"_s, m_toolCache, m_locations.home,
            QFileInfo(m_locations.cache).path()};
}

void SessionSandbox::grantOwnFolders(MountPlan &plan, const Policy &policy, const ToolCaches &caches) const
{
    plan.grant({Writable, tmp.toString(), privateTmp()});
    // Tools expect the home folder to exist, even if it shows nothing.
    if (!isWithinAny(policy.home, policy.workFolders) && !isWithin(tmp, policy.home)) {
        plan.grant({Hidden, policy.home});
        // A variable could name pnpm's store too, but npm would warn of that variable at every start.
        plan.grant({ReadOnly, policy.home + u"/.config/pnpm/rc"_s, m_folder + u"/pnpmrc"_s});
    }
    for (const QString &path : m_shown + policy.readableFolders)
        plan.grant({ReadOnly, realPath(path)});
    plan.grant({Writable, privateTmp()});

    // Tools such as Jest keep compiled code in TMPDIR, so approved commands get one that others cannot
    // change. It is a mount point for both, so that no command can replace it with a symlink.
    const Mount::Access trusted = caches.own == caches.trusted ? Writable : ReadOnly;
    const QString trustedTmp = privateTmp() + trustedInTmp.toString();
    plan.grant({trusted, tmp.toString() + trustedInTmp.toString(), trustedTmp});
    if (trusted == ReadOnly)
        plan.grant({ReadOnly, trustedTmp});
    plan.grant({trusted, caches.trusted});
    plan.grant({Writable, caches.own});
}

void SessionSandbox::guardConfiguration(MountPlan &plan, const Policy &policy)
{
    QStringList guarded = policy.protectedFolders + deniedPaths(policy, u"Edit"_s, plan.overlay());
    for (const QString &path : policy.sandbox.readOnlyPaths)
        guarded.append(withTildeExpanded(path, policy.home));
    for (const QString &folder : policy.workFolders) {
        // QDir takes several times as long as readdir(), and every command waits for this loop.
        const OpenFolder entries = openFolder(AT_FDCWD, QFile::encodeName(folder + u"/."_s).constData());
        while (const dirent *entry = entries ? ::readdir(entries.get()) : nullptr) {
            const QString name = QFile::decodeName(static_cast<const char *>(entry->d_name));
            // .yarn stays writable, because Yarn keeps its packages there.
            if (const QString path = folder + u'/' + name;
                name != u'.' && name != u".." && name != u".yarn" && policy.isProtected(path))
                guarded.append(path);
        }
        const GitSetup git = GitSetup::of(folder);
        guarded += git.gitFolders + git.executedPaths;
        // A linked worktree needs its repository, and git needs the files that its settings include.
        // A stranger's repository could include any file, so only those that are named for git are shown.
        QStringList included = git.executedPaths.filter(u"git"_s);
        included.removeIf([](const QString &path) { return !QFileInfo(path).isFile(); });
        for (const QString &path : git.gitFolders + included) {
            if (const QString real = realPath(path);
                !isWithinAny(real, policy.workFolders) && !isNeverShown(policy, real))
                plan.show(path);
        }
    }

    const std::scoped_lock lock(m_mutex);
    // Deleted paths are forgotten, so that a path created again later is treated as new.
    m_guarded.removeIf([](const QString &path) {
        return ::access(QFile::encodeName(path).constData(), F_OK) != 0 && errno == ENOENT;
    });
    for (const QString &path : guarded + m_guarded.values())
        plan.restrict(ReadOnly, path);
}

/// Returns how many files are masked.
Result<int> SessionSandbox::maskEnvFiles(MountPlan &plan, const Policy &policy,
                                         const QStringList &folders) const
{
    int count = 0;
    for (const QString &folder : folders) {
        for (const QString &path : secretEnvFilesIn(folder)) {
            const QString real = plan.files().resolve(path).value_or(path);
            const auto content = readRegularFile(plan.files().nameOf(real), maxEnvFileBytes);
            // A file that is hidden entirely needs no mask.
            if (anyMatchesPath(policy.deny, u"Read"_s, path) || policy.isInSecretStore(real))
                continue;
            // Unless the file has left the draft, a command could make it readable again.
            if (!content && content.error().kind != ErrorKind::TooLarge) {
                if (content.error().kind != ErrorKind::NotAFile)
                    plan.restrict(Hidden, real);
                continue;
            }
            const QByteArray masked = maskEnvFile(content.value_or(QByteArray()));
            const QString copy = m_folder + u"/masked-"_s + digestOf(masked);
            if (auto saved = QFileInfo::exists(copy) ? Result<void>() : saveFile(copy, masked); !saved)
                return fail(saved);
            plan.grant({ReadOnly, real, copy});
            ++count;
        }
    }
    return count;
}

/// Even `git status` makes git-lfs write to its store, which is in the read-only .git, so the store is moved
/// to /tmp. A repository that a command clones keeps its own store.
void SessionSandbox::redirectLfs(MountPlan &plan, QProcessEnvironment &environment) const
{
    const GitSetup git = GitSetup::of(m_root);
    if (!git.usesLfs)
        return;
    const QString settings = m_folder + u"/lfs.gitconfig"_s;
    plan.grant({ReadOnly, settings});
    const QString gitFolder = GlobPattern::escape(git.gitFolders.last());
    for (const QString &pattern : {gitFolder, QString(gitFolder + u'/')})
        addGitSetting(environment, u"includeIf.gitdir:%1.path"_s.arg(pattern), settings);
}

void SessionSandbox::showConfigWithoutSecrets(MountPlan &plan, const Policy &policy) const
{
    for (const QString &name : configFilesWithSecrets()) {
        const QString path = policy.home + u'/' + name;
        const auto content = readRegularFile(path, maxConfigBytes);
        if (!content)
            continue;
        const QByteArray cleaned = configWithoutSecrets(name, *content);
        const QString copy = m_folder + u"/config-"_s + digestOf(cleaned);
        if (!QFileInfo::exists(copy) && !saveFile(copy, cleaned))
            continue;
        const QString real = realPath(path);
        plan.grant({ReadOnly, real, copy});
        if (real != path)
            plan.grant({ReadOnly, path, real, true});
    }
}

void SessionSandbox::hideSecrets(MountPlan &plan, const Policy &policy)
{
    for (const QString &store : policy.secretStores) {
        if (const QFileInfo info(store);
            info.exists() && !policy.workFolders.contains(info.canonicalFilePath()))
            plan.restrict(Hidden, store);
    }
    showConfigWithoutSecrets(plan, policy);
    for (const QString &path : policy.sandbox.hiddenPaths)
        plan.restrict(Hidden, withTildeExpanded(path, policy.home));

    const PathTest isDenied = readRuleTest(policy.deny);
    const QStringList denied = deniedPaths(policy, u"Read"_s, plan.overlay());
    for (const QString &path : denied) {
        const bool isDeniedAnywhere = isWithin(path, m_root)
            && !QFileInfo(plan.files().nameOf(path)).isSymLink()
            && isDenied.passes(m_root + u"/moved/elsewhere/"_s + path.section(u'/', -1));
        plan.restrict(Hidden, path,
                      isDeniedAnywhere ? MountPlan::Folders::MayMove : MountPlan::Folders::Stay);
    }

    // git would treat a hidden tracked file as changed or deleted, and `git diff` would fail on the file.
    if (std::ranges::none_of(denied, [this](const QString &path) { return isWithin(path, m_root); }))
        return;
    const std::scoped_lock lock(m_mutex);
    if (const auto index = copyIndexSkipping(m_root, isDenied, m_indexCopy))
        plan.grant({ReadOnly, *index, m_indexCopy.path});
}

} // namespace systole
