#include "core/extensions/SkillScan.h"

#include "core/base/Paths.h"
#include "core/extensions/Document.h"
#include "core/extensions/InstructionPaths.h"
#include "core/platform/RealPath.h"
#include "core/workspace/Workspace.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxSkills = 1000;

class SkillScanText
{
    Q_DECLARE_TR_FUNCTIONS(Document)
};

/// Returns a name that can be typed after a slash.
QString nameFrom(QString place)
{
    static const QRegularExpression invalidCharacters(uR"([^\w.:-]+)"_s,
                                                      QRegularExpression::UseUnicodePropertiesOption);
    return place.replace(u'/', u':').replace(invalidCharacters, u"-"_s);
}

QStringList homesIn(const QString &folder)
{
    return {folder + u"/.systole"_s, folder + u"/.claude"_s, folder + u"/.agents"_s, folder + u"/.codex"_s};
}

} // namespace

bool SkillScan::mayHoldAny(const QString &folder)
{
    return std::ranges::any_of(homesIn(folder), qOverload<const QString &>(&QFileInfo::exists));
}

SkillScan SkillScan::of(const Locations &locations, const QString &root, const QStringList &subfolders,
                        const SkillScan &earlier)
{
    SkillScan scan;
    scan.m_root = root;
    scan.m_readings = earlier.m_readings;
    scan.m_plugins = earlier.m_plugins;
    const auto addAll = [&scan](const QStringList &homes, const QString &owner) {
        for (const QString &each : homes)
            scan.addSkills(each + u"/skills"_s, {owner});
        for (const QString &each : homes)
            scan.addCommands(each + u"/commands"_s, {owner});
    };
    addAll({locations.managedConfig, locations.userConfig, locations.claudeConfig,
            locations.home + u"/.agents"_s, locations.codexConfig},
           {});
    scan.addCommands(locations.codexConfig + u"/prompts"_s, {});

    const QString home = realPath(locations.home);
    QStringList above = foldersAbove(root, locations);
    std::ranges::reverse(above);
    for (const QString &folder : QStringList{root} + above + subfolders) {
        if (folder != home)
            addAll(homesIn(folder), isWithin(folder, root) ? root : folder);
    }
    for (const Plugin &plugin : earlier.m_plugins) {
        for (const QString &folder : plugin.skillFolders)
            scan.addSkills(folder, {.plugin = &plugin});
        for (const QString &path : plugin.commandPaths)
            scan.addCommands(path, {.plugin = &plugin});
    }
    return scan;
}

SkillScan SkillScan::withPlugins(const Locations &locations, const QList<Plugin> &plugins) const
{
    SkillScan earlier = *this;
    earlier.m_plugins = plugins;
    return plugins.isEmpty() ? earlier : of(locations, m_root, {}, earlier);
}

QList<Grant> SkillScan::grants() const
{
    QList<Grant> grants;
    for (const Skill &skill : m_skills)
        grants += skill.isUsers ? QList<Grant>() : skill.grants();
    return grants;
}

void SkillScan::addSkills(const QString &folder, const Source &source)
{
    if (!QFileInfo(folder).isDir() || !mayFollow(folder, realPath(folder), source))
        return;
    // A plugin's manifest may name a single skill's folder.
    if (source.plugin && QFileInfo::exists(folder + u"/SKILL.md"_s)) {
        add(folder + u"/SKILL.md"_s,
            folder == source.plugin->root ? source.plugin->name : QDir(folder).dirName(), realPath(folder),
            source);
        return;
    }
    for (const QFileInfo &entry :
         QDir(folder).entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot, QDir::Name)) {
        const QDir own(entry.filePath());
        const QString file = own.filePath(own.exists(u"SKILL.md"_s) ? u"SKILL.md"_s : u"skill.md"_s);
        if (!QFileInfo::exists(file))
            m_omissions.addStray(entry.filePath());
        else if (mayFollow(own.path(), own.canonicalPath(), source))
            add(file, entry.fileName(), own.canonicalPath(), source);
    }
}

void SkillScan::addCommands(const QString &folder, const Source &source)
{
    if (source.plugin && isMarkdown(folder)) {
        add(folder, QFileInfo(folder).completeBaseName(), {}, source);
        return;
    }
    const auto mayEnter = [&](const QString &real) { return mayFollow(folder, real, source); };
    for (const QString &file : markdownFilesIn(folder, mayEnter)) {
        if (!m_omissions.takeDocumentation(file))
            add(file, file.sliced(folder.size() + 1).chopped(3), {}, source);
    }
}

void SkillScan::add(const QString &file, const QString &place, const QString &folder, const Source &source)
{
    const QString name = nameFrom(source.plugin ? source.plugin->name + u':' + place : place);
    const QFileInfo real(realPath(file));
    if (const auto same = std::ranges::find(std::as_const(m_skills), name, &Skill::name);
        same != m_skills.cend()) {
        if (same->path != real.filePath())
            m_omissions.addOverridden(name, file, same->path);
        return;
    }
    if (m_skills.size() >= maxSkills) {
        m_omissions.addSurplus(name, file, maxSkills);
        return;
    }
    if (!mayFollow(file, real.filePath(), source))
        return;

    const std::pair stamp(real.metadataChangeTime().toUTC(), real.size());
    Reading &reading = m_readings[file];
    if (std::exchange(reading.stamp, stamp) != stamp || !real.exists())
        reading.skill = Skill::read(real.filePath(), name);
    if (!reading.skill) {
        m_omissions.addFault(file, m_root, reading.skill.error().message);
        return;
    }
    Skill &skill = m_skills.emplace_back(*reading.skill);
    skill.folder = folder;
    skill.isUsers = source.owner.isEmpty();
    if (source.plugin) {
        skill.body = source.plugin->expanded(skill.body);
        for (QString &rule : skill.allowedTools)
            rule = source.plugin->expanded(rule);
    }
    m_omissions.addFields(name, file, skill.unusedFields);
}

/// An untrusted repository could make a skill a symlink to the user's secrets.
bool SkillScan::mayFollow(const QString &link, const QString &target, const Source &source)
{
    if (source.owner.isEmpty()
        || (isWithin(target, source.owner) && (isMarkdown(target) || QFileInfo(target).isDir())))
        return true;
    m_omissions.addFault(
        link, m_root, SkillScanText::tr("It leads to %1, which is no Markdown in the project.").arg(target));
    return false;
}

} // namespace systole
