#include "core/session/SessionPermissions.h"

#include "core/platform/RealPath.h"
#include "core/settings/SettingsWriter.h"

namespace systole {

SessionPermissions::SessionPermissions(const SessionSetup &setup, const QString &readableFolder,
                                       const QString &privateTmp)
    : m_setup(setup)
    , m_readableFolder(realPath(readableFolder))
    , m_privateTmp(privateTmp)
    , m_policy(setup.plan.project.policy)
    , m_trust(setup.plan.project.settings.trust.state)
{
    applySettings(setup.plan.project);
}

Result<void> SessionPermissions::checkMayUse(PermissionMode mode) const
{
    if (mode == PermissionMode::BypassPermissions && m_setup.plan.project.settings.permissions.mode != mode)
        return fail(ErrorKind::InvalidInput,
                    tr("Only a session that started in bypassPermissions can have that mode."));
    return {};
}

void SessionPermissions::setMode(PermissionMode mode)
{
    if (std::exchange(m_policy.mode, mode) != mode)
        emit eventEmitted(ModeChanged{mode});
}

void SessionPermissions::applyDecision(const Decision &decision)
{
    if (!decision.approved || decision.rules.isEmpty())
        return;
    m_policy = m_policy.allowing(decision.rules);
    if (const auto saved = saveAllowRules(m_setup.locations, m_setup.plan.project.root, decision.rules);
        !saved)
        emit eventEmitted(Warning{tr("The rule could not be saved, so it holds for this turn only. %1")
                                      .arg(saved.error().message)});
}

void SessionPermissions::allowForTurn(const QStringList &rules)
{
    if (m_policy.managedRulesOnly)
        return;
    m_turnRules += rules;
    m_policy = m_policy.allowing(rules, RuleText::Source::Skill);
}

void SessionPermissions::endTurn()
{
    if (!std::exchange(m_turnRules, {}).isEmpty())
        m_policy.allow.removeIf([](const Rule &rule) { return rule.source() == RuleText::Source::Skill; });
}

void SessionPermissions::setSkillFolders(const QStringList &folders)
{
    m_skillFolders = folders;
    m_policy.readableFolders = QStringList{m_readableFolder} + folders;
}

void SessionPermissions::reload()
{
    const auto project =
        openProject(m_setup.plan.project.root, m_setup.locations, m_setup.plan.project.overrides);
    const QString problem = project ? QString() : project.error().message;
    if (std::exchange(m_lastProblem, problem) != problem && !project)
        emit eventEmitted(
            Warning{tr("The settings cannot be read, so the rules stay as they were. %1").arg(problem)});
    if (!project)
        return;

    applySettings(*project);
    const FolderTrust &trust = project->settings.trust;
    const bool changed = std::exchange(m_trust, trust.state) != trust.state;
    emit eventEmitted(TrustChecked{trust});
    emit reloaded(*project, changed && trust.state == FolderTrust::State::Trusted);
}

void SessionPermissions::applySettings(const Project &project)
{
    const PermissionMode mode = m_policy.mode;
    m_policy = project.policy.allowing(m_turnRules, RuleText::Source::Skill);
    m_policy.mode = mode;
    m_policy.canAsk = m_setup.interactive;
    setSkillFolders(m_skillFolders);
    m_policy.privateTmp = m_privateTmp;
}

} // namespace systole
