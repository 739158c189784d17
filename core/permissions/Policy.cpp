#include "core/permissions/Policy.h"

#include "core/base/Paths.h"
#include "core/git/GitSetup.h"
#include "core/permissions/EnvFiles.h"
#include "core/permissions/Secrets.h"
#include "core/platform/RealPath.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Result<QList<Rule>> parseRules(const QList<RuleText> &texts, RuleEffect effect, const Rule::Folders &folders)
{
    QList<Rule> rules;
    for (const RuleText &text : texts) {
        const auto rule = Rule::parse(text, effect, folders);
        if (!rule) {
            // An invalid allow rule from another agent's settings is skipped, which costs one more prompt at
            // worst.
            if (effect != RuleEffect::Allow || text.source != RuleText::Source::OtherAgent)
                return fail(rule);
        } else if (rule->isException()) {
            for (Rule &earlier : rules)
                earlier.except(*rule);
        } else {
            rules.append(*rule);
        }
    }
    return rules;
}

} // namespace

Result<Policy> Policy::fromSettings(const Settings &settings, const QString &projectRoot,
                                    const Locations &locations)
{
    const PermissionSettings &permissions = settings.permissions;
    const Rule::Folders folders{projectRoot, realPath(locations.home)};
    const auto allow = parseRules(permissions.allow, RuleEffect::Allow, folders);
    const auto ask = parseRules(permissions.ask, RuleEffect::Ask, folders);
    const auto deny = parseRules(permissions.deny, RuleEffect::Deny, folders);
    if (!allow || !ask || !deny)
        return fail(!allow ? allow : !ask ? ask : deny);
    if (permissions.bypassDisabled && permissions.mode == PermissionMode::BypassPermissions)
        return fail(ErrorKind::InvalidInput,
                    QCoreApplication::translate("Policy",
                                                "The mode bypassPermissions is disabled by the setting "
                                                "“permissions.disableBypassPermissionsMode”."));

    Policy policy{.mode = permissions.mode,
                  .managedRulesOnly = permissions.managedRulesOnly,
                  .sandbox = settings.sandbox,
                  .variables = settings.variables,
                  .home = folders.home,
                  .workFolders = {projectRoot},
                  .protectedFolders = {realPath(locations.managedConfig), realPath(locations.userConfig),
                                       realPath(locations.data)},
                  .secretStores = systole::secretStores(locations),
                  .allow = *allow,
                  .ask = *ask,
                  .deny = *deny};
    for (const RuleText &folder : permissions.additionalFolders) {
        const QFileInfo info(QDir(projectRoot), withTildeExpanded(folder.text, locations.home));
        if (info.isDir())
            policy.workFolders.append(info.canonicalFilePath());
        else if (folder.source != RuleText::Source::OtherAgent)
            return fail(ErrorKind::NotFound,
                        QCoreApplication::translate("Policy", "%1: the added folder %2 does not exist.")
                            .arg(folder.place, folder.text));
    }
    policy.workFolders.removeDuplicates();
    for (const QString &folder : std::as_const(policy.workFolders)) {
        std::ranges::copy_if(GitSetup::of(folder).executedPaths, std::back_inserter(policy.protectedFolders),
                             [&folder](const QString &path) { return isWithin(path, folder); });
    }
    return policy;
}

Policy Policy::allowing(const QStringList &rules, RuleText::Source source) const
{
    Policy wider = *this;
    for (const QString &text : rules) {
        if (const auto rule = Rule::parse({text, {}, workFolders.first(), source}, RuleEffect::Allow,
                                          {workFolders.first(), home}))
            wider.allow.append(*rule);
    }
    return wider;
}

bool Policy::isInEditableFolder(const QString &path) const
{
    return isInPrivateTmp(path)
        || isWithinAny(path, mode == PermissionMode::Draft ? workFolders.first(1) : workFolders);
}

bool Policy::hides(const QString &tool) const
{
    return std::ranges::any_of(deny, [&tool](const Rule &rule) { return rule.coversAllOf(tool); });
}

QString Policy::hostPath(const QString &path) const
{
    const bool isPrivate = isWithin(path, u"/tmp") && !path.contains(u"/..")
        && !isWithinAny(path, workFolders) && !isWithin(path, home) && !isInPrivateTmp(path);
    return isPrivate && !privateTmp.isEmpty() ? privateTmp + path.sliced(4) : path;
}

bool Policy::isInPrivateTmp(const QString &path) const
{
    return !privateTmp.isEmpty() && isWithin(path, privateTmp);
}

bool Policy::isCriticalPath(const QString &path) const
{
    static const QRegularExpression systemPath(
        uR"(\A(/[^/]*|/(usr|var|home|boot)/[^/]+|/dev/(?!shm/).*)\z)"_s);
    return systemPath.match(path).hasMatch() || isWithin(home, path)
        || std::ranges::any_of(workFolders,
                               [&path](const QString &folder) { return isWithin(folder, path); });
}

bool Policy::isSecret(const QString &path) const
{
    return isInSecretStore(path) || (!isInPrivateTmp(path) && isSecretEnvFile(path));
}

bool Policy::isInSecretStore(const QString &path) const
{
    const auto hidesPath = [&](const QString &store) {
        const auto opensPath = [&](const QString &folder) {
            return isWithin(path, folder) && isWithin(folder, store);
        };
        return isWithin(path, store) && std::ranges::none_of(workFolders + readableFolders, opensPath);
    };
    return !isInPrivateTmp(path) && std::ranges::any_of(secretStores, hidesPath);
}

QStringList Policy::agentConfigurationNames()
{
    return u".git .systole .claude .codex .agents .mcp.json .cursor .gemini .qwen .opencode opencode.json "
           "opencode.jsonc .windsurf .continue .roo .kilocode .kiro .amazonq .junie .factory .crush.json "
           ".aider.conf.yml"_s.split(u' ');
}

bool Policy::isProtected(const QString &path) const
{
    static const QRegularExpression protectedName = [] {
        QStringList names = agentConfigurationNames()
            // Editors run code from these paths.
            + u".vscode .idea .zed .fleet .helix .vim .vimrc .lvimrc .nvim.lua .nvimrc .exrc .lazy.lua "
              u".dir-locals.el "
              ".devcontainer .config/nvim "
              // git, build tools and package managers run code from these paths.
              ".gitconfig .gitmodules .config/git .github/hooks .husky .pre-commit-config.yaml lefthook.yml "
              "lefthook.yaml .lefthook.yml .lefthook.yaml .cargo .yarn .mvn .npmrc .yarnrc .yarnrc.yml "
              ".pnpmfile.cjs "
              "bunfig.toml .bazelrc .ripgreprc .claude.json "
              // Shells and the desktop run code from these paths.
              ".ssh .envrc .profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc "
              ".zshenv "
              ".zprofile .zlogin .config/fish .config/autostart .config/systemd"_s.split(u' ');
        for (QString &name : names)
            name = QRegularExpression::escape(name);
        return QRegularExpression(uR"((/(%1)|\.code-workspace)(/|\z))"_s.arg(names.join(u'|')),
                                  QRegularExpression::CaseInsensitiveOption);
    }();
    // The project itself may be inside a protected folder, as a worktree under .claude is.
    const QString &project = workFolders.first();
    const QString relevant = isWithin(path, project) ? u'/' + path.sliced(project.size()) : path;
    return !isInPrivateTmp(path)
        && (protectedName.match(relevant).hasMatch() || isWithinAny(path, protectedFolders));
}

} // namespace systole
