#include "core/permissions/SandboxView.h"

#include "core/base/Paths.h"
#include "core/git/GitRepository.h"
#include "core/permissions/RuleMatch.h"
#include "core/platform/Files.h"
#include "core/platform/RealPath.h"

#include <QDir>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool isPresent(const QString &path)
{
    return ::access(QFile::encodeName(path).constData(), F_OK) == 0;
}

QStringList systemFolders()
{
    return u"/usr /etc /bin /sbin /lib /lib32 /lib64 /libx32 /opt /sys /nix /gnu /snap /home/linuxbrew "
           "/run/current-system /var/cache/fontconfig /var/lib/apt /var/lib/ca-certificates /var/lib/dpkg "
           "/var/lib/gems /var/lib/ghc /var/lib/pacman /var/lib/rpm /var/lib/snapd /var/lib/texmf"_s.split(
               u' ');
}

QStringList knownInHome(const QString &home)
{
    QStringList paths =
        // Version managers and installations.
        u".asdf .bun .cargo .deno .dotnet .fnm .ghcup .jdks .juliaup .nix-profile .nodenv .nvm .opam .pyenv "
        ".rbenv .rustup .rvm .sdkman .swiftly .virtualenvs .volta .conda anaconda3 miniconda3 miniforge3 "
        "mambaforge micromamba sdk Android/Sdk Qt .local/bin .local/lib .local/include .local/pipx "
        ".local/share/fnm .local/share/gem .local/share/mise .local/share/pipx .local/share/pnpm "
        ".local/share/uv/python .local/share/uv/tools .local/share/virtualenvs .local/share/fonts "
        // Packages that the user has downloaded.
        ".cabal .conan2/p .gem .gradle/caches .gradle/jdks .gradle/wrapper .hex/packages .ivy2/cache "
        ".m2/repository "
        ".m2/wrapper .nuget/packages .pub-cache/hosted .stack .yarn/berry/cache go/bin go/pkg "
        // Configuration without which tools would behave differently.
        ".gitconfig .gitconfig.local .gitignore .gitignore_global .config/git .config/go .config/mise "
        ".config/pip "
        ".config/uv .pip .condarc .editorconfig .m2/toolchains.xml .nvmrc .python-version .tool-versions"_s
            .split(u' ');
    for (QString &path : paths)
        path.prepend(home + u'/');
    return paths;
}

/// Returns the folders that the user's variables name as installations.
QStringList namedByVariables()
{
    QStringList paths;
    for (const QByteArray &name :
         QByteArray(
             "ANDROID_HOME CARGO_HOME CONDA_PREFIX DOTNET_ROOT GOMODCACHE GOROOT JAVA_HOME MAMBA_ROOT_PREFIX "
             "NVM_DIR PYENV_ROOT RUSTUP_HOME SDKMAN_DIR VCPKG_ROOT VIRTUAL_ENV NODE_EXTRA_CA_CERTS "
             "REQUESTS_CA_BUNDLE SSL_CERT_FILE")
             .split(' '))
        paths.append(qEnvironmentVariable(name.constData()));
    return paths;
}

/// Returns the installation that the programs in `folder` belong to. A `bin` or `shims` beside a `lib` or
/// `libexec` marks one, unless their parent is somebody's project, or holds much else, as ~/.local does.
/// Version managers are often clones too, but only they have shims.
QString installationOf(const QString &folder, const Policy &policy)
{
    const QString parent = QFileInfo(folder).path();
    const auto has = [&parent](const QString &name) { return isPresent(parent + u'/' + name); };
    const bool holdsPrograms = folder.endsWith(u"bin") || folder.endsWith(u"/shims");
    const bool isPrefix = has(u"shims"_s) || ((has(u"lib"_s) || has(u"libexec"_s)) && !has(u".git"_s));
    const bool isTooWide = isWithin(policy.home, parent) || parent == policy.home + u"/.local"_s;
    return holdsPrograms && isPrefix && !isTooWide ? parent : folder;
}

QStringList foundFromPath(const Policy &policy)
{
    const QStringList system = systemFolders();
    QStringList paths;
    for (const QString &entry : qEnvironmentVariable("PATH").split(u':')) {
        if (!entry.startsWith(u'/') || isWithinAny(realPath(entry), system))
            continue;
        const QString folder = QDir::cleanPath(entry);
        paths.append(installationOf(folder, policy));
        // Installers often leave only a symlink on the PATH.
        for (const QString &name : namesInFolder(folder)) {
            const QFileInfo program(folder + u'/' + name);
            if (!program.isSymLink() || !program.isFile())
                continue;
            const QString target = program.canonicalFilePath();
            const QString installation = installationOf(QFileInfo(target).path(), policy);
            // A Node program needs the packages beside it.
            const qsizetype packages = target.indexOf(u"/node_modules/");
            paths.append(packages > 0 ? target.first(packages) + u"/node_modules"_s
                             : installation == QFileInfo(target).path() ? target
                                                                        : installation);
        }
    }
    return paths;
}

QStringList allowedByRules(const Policy &policy)
{
    QStringList paths;
    for (const Rule &rule : policy.allow) {
        const QString start = GlobPattern::fixedStart(rule.pathPattern());
        if (rule.names(u"Read"_s) && GlobPattern::escape(start) == rule.pathPattern())
            paths.append(start);
    }
    return paths;
}

} // namespace

QStringList sandboxView(const Policy &policy)
{
    QStringList guessed = knownInHome(policy.home) + namedByVariables() + foundFromPath(policy);
    // An odd PATH entry or variable must not open the whole home folder.
    guessed.removeIf([&policy](const QString &path) {
        return !path.startsWith(u'/') || !isPresent(path) || isWithin(policy.home, realPath(path))
            || path == u"/tmp";
    });
    QStringList paths =
        systemFolders() + guessed + allowedByRules(policy) + QStringList{enclosingRepository(policy)};
    paths.removeDuplicates();
    paths.removeIf([&policy](const QString &path) {
        return !isPresent(path) || isWithinAny(path, policy.workFolders)
            || isNeverShown(policy, realPath(path));
    });
    return paths;
}

bool isNeverShown(const Policy &policy, const QString &realPath)
{
    const auto hidesIt = [&](const QString &hidden) {
        return isWithin(realPath, withTildeExpanded(hidden, policy.home));
    };
    return policy.isInSecretStore(realPath) || anyMatchesPath(policy.deny, u"Read"_s, realPath)
        || std::ranges::any_of(policy.sandbox.hiddenPaths, hidesIt) || isWithin(realPath, u"/proc")
        || isWithin(realPath, u"/dev");
}

QString enclosingRepository(const Policy &policy)
{
    const QString &project = policy.workFolders.first();
    const auto repository = GitRepository::find(project);
    const QString tree = repository ? repository->workingTree() : QString();
    return tree == project || !isWithin(project, tree) || isWithin(policy.home, tree) ? QString() : tree;
}

} // namespace systole
