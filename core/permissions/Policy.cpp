#include "core/permissions/Policy.h"

#include "core/base/Files.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Result<QList<Rule>> parseRules(const QList<RuleText> &texts, Rule::Effect effect,
                               const Rule::Folders &folders)
{
    QList<Rule> rules;
    for (const RuleText &text : texts) {
        const auto rule = Rule::parse(text, effect, folders);
        if (!rule)
            return fail(rule);
        rules.append(*rule);
    }
    return rules;
}

/// Resolves as much of `path` as exists.
QString realPath(const QString &path)
{
    const QFileInfo info(path);
    return info.exists() ? info.canonicalFilePath()
                         : QDir(realPath(info.absolutePath())).filePath(info.fileName());
}

} // namespace

Result<Policy> Policy::fromSettings(const PermissionSettings &settings, const QString &projectRoot,
                                    const Locations &locations)
{
    const Rule::Folders folders{projectRoot, realPath(locations.home)};
    const auto allow = parseRules(settings.allow, Rule::Effect::Allow, folders);
    const auto ask = parseRules(settings.ask, Rule::Effect::Ask, folders);
    const auto deny = parseRules(settings.deny, Rule::Effect::Deny, folders);
    if (!allow || !ask || !deny)
        return fail(!allow ? allow : !ask ? ask : deny);

    Policy policy{.mode = settings.mode,
                  .workFolders = {projectRoot},
                  .protectedFolders = {realPath(locations.managedConfig), realPath(locations.userConfig),
                                       realPath(locations.data)},
                  .allow = *allow,
                  .ask = *ask,
                  .deny = *deny};
    for (const QString &folder : settings.additionalFolders) {
        const QFileInfo info(QDir(projectRoot),
                             folder.startsWith(u"~/") ? locations.home + folder.sliced(1) : folder);
        if (!info.isDir())
            return fail(
                ErrorKind::NotFound,
                QCoreApplication::translate("Policy", "The added folder %1 does not exist.").arg(folder));
        policy.workFolders.append(info.canonicalFilePath());
    }
    return policy;
}

bool Policy::hasCommandPatterns() const
{
    return std::ranges::any_of(allow + ask + deny, &Rule::hasCommandPattern);
}

bool Policy::isProtected(const QString &path) const
{
    static const QRegularExpression protectedName(
        uR"(/(\.(git|systole|claude|codex|agents|vscode|idea|husky|cargo|devcontainer|yarn|mvn|ssh|config/git)"
        R"(|gitconfig|gitmodules|mcp\.json|claude\.json|envrc|npmrc|yarnrc(\.yml)?|pnpmfile\.cjs|bazelrc|ripgreprc)"
        R"(|pre-commit-config\.yaml|profile|bash(rc|_profile|_login|_logout|_aliases)|z(shrc|shenv|profile|login)))"
        R"(|bunfig\.toml|\.?lefthook\.ya?ml)(/|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    // The project may itself lie in such a folder, as a worktree under .claude does.
    const QString &project = workFolders.first();
    const QString relevant = isWithin(path, project) ? u'/' + path.sliced(project.size()) : path;
    return protectedName.match(relevant).hasMatch()
        || std::ranges::any_of(protectedFolders,
                               [&path](const QString &folder) { return isWithin(path, folder); });
}

} // namespace systole
