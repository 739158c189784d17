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
    return {folder + u"/.systole"_s, folder + u"/.claude"_s, folder + u"/.agents"_s};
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
    const auto addAll = [&scan](const QStringList &homes, const QString &owner) {
        for (const QString &each : homes)
            scan.addSkills(each + u"/skills"_s, owner);
        for (const QString &each : homes)
            scan.addCommands(each + u"/commands"_s, owner);
    };
    addAll({locations.managedConfig, locations.userConfig, locations.claudeConfig,
            locations.home + u"/.agents"_s},
           {});

    const QString home = realPath(locations.home);
    QStringList above = foldersAbove(root, locations);
    std::ranges::reverse(above);
    for (const QString &folder : QStringList{root} + above + subfolders) {
        if (folder != home)
            addAll(homesIn(folder), isWithin(folder, root) ? root : folder);
    }
    return scan;
}

QList<Grant> SkillScan::grants() const
{
    QList<Grant> grants;
    for (const Skill &skill : m_skills)
        grants += skill.isUsers ? QList<Grant>() : skill.grants();
    return grants;
}

void SkillScan::addSkills(const QString &folder, const QString &owner)
{
    if (!QFileInfo(folder).isDir() || !mayFollow(folder, realPath(folder), owner))
        return;
    for (const QString &name : QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        const QDir own(folder + u'/' + name);
        const QString file = own.filePath(own.exists(u"SKILL.md"_s) ? u"SKILL.md"_s : u"skill.md"_s);
        if (QFileInfo::exists(file) && mayFollow(own.path(), own.canonicalPath(), owner))
            add(file, name, own.canonicalPath(), owner);
    }
}

void SkillScan::addCommands(const QString &folder, const QString &owner)
{
    const auto mayEnter = [&](const QString &real) { return mayFollow(folder, real, owner); };
    for (const QString &file : markdownFilesIn(folder, mayEnter))
        add(file, file.sliced(folder.size() + 1).chopped(3), {}, owner);
}

void SkillScan::add(const QString &file, const QString &place, const QString &folder, const QString &owner)
{
    const QString name = nameFrom(place);
    const QFileInfo real(realPath(file));
    if (std::ranges::count(std::as_const(m_skills), name, &Skill::name) > 0 || m_skills.size() >= maxSkills
        || !mayFollow(file, real.filePath(), owner))
        return;

    const std::pair stamp(real.metadataChangeTime().toUTC(), real.size());
    Reading &reading = m_readings[file];
    if (std::exchange(reading.stamp, stamp) != stamp)
        reading.skill = Skill::read(real.filePath(), name);
    if (!reading.skill) {
        m_warnings.append(skippedFileWarning(displayPath(file, m_root), reading.skill.error().message));
        return;
    }
    Skill &skill = m_skills.emplace_back(*reading.skill);
    skill.folder = folder;
    skill.isUsers = owner.isEmpty();
}

/// An untrusted repository could make a skill a symlink to the user's secrets.
bool SkillScan::mayFollow(const QString &link, const QString &target, const QString &owner)
{
    if (owner.isEmpty() || (isWithin(target, owner) && (isMarkdown(target) || QFileInfo(target).isDir())))
        return true;
    m_warnings.append(skippedFileWarning(
        displayPath(link, m_root),
        SkillScanText::tr("It leads to %1, which is no Markdown in the project.").arg(target)));
    return false;
}

} // namespace systole
