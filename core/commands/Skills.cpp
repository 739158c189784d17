#include "core/commands/Skills.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/commands/CustomCommand.h"
#include "core/commands/SkillExpansion.h"
#include "core/context/Reattach.h"
#include "core/conversation/TokenEstimate.h"
#include "core/extensions/InstructionPaths.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Trust = SkillExpansion::Trust;

constexpr qsizetype shortestDescription = 30;

/// Lists the skills within `tokens`. To fit, all descriptions are cut to one length, and finally left out.
QString listOf(const QList<Skill> &skills, qint64 tokens)
{
    for (qsizetype length = 1500;; length = length * 2 / 3) {
        QString list;
        for (const Skill &skill : skills)
            list += u"\n- "_s + skill.name
                + (length < shortestDescription ? QString() : u": "_s + abridged(skill.description, length));
        if (estimateTokens(list) <= tokens || length < shortestDescription)
            return abridged(list, tokens * bytesPerToken);
    }
}

} // namespace

Skills::Skills(const Locations &locations, const Project &project, const ToolEnvironment &tools)
    : m_locations(locations)
    , m_trustsProject(project.overrides.trustProject)
    , m_tools(tools)
    , m_trust(project.settings.trust)
{
}

void Skills::applySettings(const Project &project)
{
    m_trust = project.settings.trust;
    applyScan(m_subfolders.isEmpty()
                  ? project.skills
                  : SkillScan::of(m_locations, project.root, m_subfolders, project.skills));
}

void Skills::refresh()
{
    if (std::exchange(m_isScanning, true))
        return;
    whenFinished(QtConcurrent::run(&m_tools.pool, SkillScan::of, m_locations, m_tools.workspace.root(),
                                   m_subfolders, m_scan),
                 this, [this, scansBefore = m_scansApplied](const SkillScan &scan) {
                     m_isScanning = false;
                     if (m_scansApplied == scansBefore)
                         applyScan(scan);
                 });
}

void Skills::rescan()
{
    applyScan(SkillScan::of(m_locations, m_tools.workspace.root(), m_subfolders, m_scan));
}

void Skills::loadForPath(const QString &path)
{
    const qsizetype known = m_subfolders.size();
    for (const QString &folder : foldersLeadingTo(path, m_tools.workspace.root())) {
        if (!m_subfolders.contains(folder) && SkillScan::mayHoldAny(folder))
            m_subfolders.append(folder);
    }
    if (m_subfolders.size() > known)
        rescan();
}

std::optional<Message> Skills::reminders(qint64 tokens)
{
    QList<Skill> offered = usable();
    offered.removeIf([this](const Skill &skill) {
        const Action use{.tool = u"Skill"_s, .subject = skill.name};
        return !skill.isForModel || evaluate(m_tools.policy, use).outcome == Permission::Deny;
    });
    m_hasAdvertised |= !offered.isEmpty();
    if (!m_hasAdvertised)
        return std::nullopt;
    return noteToModel(offered.isEmpty()
                           ? u"There are no skills any more."_s
                           : u"The Skill tool can load these skills:"_s + escapeTags(listOf(offered, tokens)),
                       u"skills"_s);
}

QList<SlashCommand::Help> Skills::commands() const
{
    QList<SlashCommand::Help> commands;
    for (const Skill &skill : usable()) {
        if (skill.isForUser && !SlashCommand::names.value(skill.name))
            commands.append(customCommandHelp(skill.name, skill.argumentHint, skill.description));
    }
    return commands;
}

QFuture<Result<QString>> Skills::load(const QString &name, const QString &arguments,
                                      const std::stop_token &stop)
{
    if (std::ranges::count(m_scan.skills(), fullName(name), &Skill::name) == 0)
        rescan();
    const QList<Skill> skills = usable();
    const auto skill = std::ranges::find(skills, fullName(name), &Skill::name);
    if (skill == skills.end() || !skill->isForModel)
        return readyFuture<Result<QString>>(
            fail(ErrorKind::NotFound,
                 skill == skills.end() ? u"There is no skill named %1."_s.arg(name)
                                       : u"Only the user can start this skill, by sending /%1."_s.arg(name)));
    emit used(*skill);

    return SkillExpansion::start(*skill, arguments, isTrusted(*skill) ? Trust::ForModel : Trust::None,
                                 m_tools, stop, this);
}

std::optional<QFuture<Expanded>> Skills::expand(const QString &prompt, const std::stop_token &stop)
{
    const auto command = commandIn(prompt);
    if (!command)
        return std::nullopt;
    const auto &[skill, arguments] = *command;
    emit used(skill);

    // Only a user's command grants rules. Otherwise the model could gain permissions by loading a skill.
    if (isTrusted(skill))
        emit rulesGranted(skill.allowedTools);
    QString written;
    for (const Skill::Piece &piece : skill.expand(arguments, m_tools.workspace.root()))
        written += piece.isCommand ? QString() : piece.text + u' ';
    return mapFuture(SkillExpansion::start(skill, arguments, isTrusted(skill) ? Trust::ForUser : Trust::None,
                                           m_tools, stop, this),
                     this,
                     [name = skill.name, path = skill.path, isFromProject = !skill.isUsers,
                      written](const Result<QString> &text) -> Expanded {
                         if (!text)
                             return std::unexpected(
                                 TurnResult{EndReason::PromptRefused, text.error().message});
                         return Expansion{skillNote(name, customCommandRequest(name, *text)), written, path,
                                          isFromProject};
                     });
}

void Skills::applyScan(const SkillScan &scan)
{
    m_scan = scan;
    ++m_scansApplied;
    for (const QString &warning : m_warnings.takeNew(scan.warnings()))
        emit warned(warning);
    // A skill tells the model to read and run the files in its folder, so that folder must be readable.
    const Policy &policy = m_tools.policy;
    QStringList folders;
    std::ranges::transform(usable(), std::back_inserter(folders), &Skill::folder);
    std::ranges::transform(scan.plugins(), std::back_inserter(folders), &Plugin::root);
    folders.removeIf([&policy](const QString &folder) {
        return folder.isEmpty() || isWithinAny(folder, policy.workFolders) || policy.isCriticalPath(folder);
    });
    emit foldersChanged(folders);
}

QList<Skill> Skills::usable() const
{
    QList<Skill> skills = m_scan.skills();
    skills.removeIf(
        [this](const Skill &skill) { return isRestrictedByReadRule(m_tools.policy, skill.path); });
    return skills;
}

std::optional<std::pair<Skill, QString>> Skills::commandIn(const QString &prompt) const
{
    static const QRegularExpression shape(uR"(\A\s*/(\S+)\s*)"_s);
    const QRegularExpressionMatch match = shape.match(prompt);
    if (!match.hasMatch() || SlashCommand::names.value(match.captured(1)))
        return std::nullopt;
    const QString name = fullName(match.captured(1));
    for (const Skill &skill : usable()) {
        if (skill.isForUser && skill.name == name)
            return std::pair(skill, prompt.sliced(match.capturedEnd()).trimmed());
    }
    return std::nullopt;
}

/// A plugin's skill also goes by its name without the plugin's, if no other skill does.
QString Skills::fullName(const QString &name) const
{
    QStringList matches;
    for (const Skill &skill : m_scan.skills()) {
        if (skill.name == name || skill.name.section(u':', 1) == name)
            matches.append(skill.name);
    }
    return matches.size() == 1 ? matches.first() : name;
}

/// Compares the skill's grants with the trusted ones, because the file may have changed since the user was
/// asked.
bool Skills::isTrusted(const Skill &skill) const
{
    const auto wasShown = [this](const Grant &grant) {
        return std::ranges::count(m_trust.grants, grant.digest, &Grant::digest) > 0;
    };
    return skill.isUsers || m_trustsProject
        || (m_trust.state == FolderTrust::State::Trusted && std::ranges::all_of(skill.grants(), wasShown));
}

} // namespace systole
