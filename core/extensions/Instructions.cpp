#include "core/extensions/Instructions.h"

#include "core/base/Paths.h"
#include "core/extensions/InstructionPaths.h"
#include "core/extensions/MarkdownText.h"
#include "core/permissions/PermissionChain.h"
#include "core/platform/RealPath.h"
#include "core/workspace/Workspace.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxHops = 4;
constexpr qsizetype maxWarnings = 20;
constexpr qint64 maxStandingLength = 4 * Document::maxBytes;

/// Like Codex, reads only AGENTS.override.md in a folder that has one.
QString agentsFileIn(const QString &folder)
{
    const QString overriding = folder + u"/AGENTS.override.md"_s;
    return QFileInfo(overriding).size() > 0 ? overriding : folder + u"/AGENTS.md"_s;
}

QStringList importsIn(const QString &markdown)
{
    static const QRegularExpression import(
        uR"((?<![^\s(*（：，、。])@((?:\\ |[^\s，。、；：）]){0,500}[^\s.,;:!?)'"*，。、；：）]))"_s);
    QStringList paths;
    for (const QRegularExpressionMatch &match : import.globalMatch(withCodeBlanked(markdown)))
        paths.append(match.captured(1).replace(u"\\ "_s, u" "_s).section(u'#', 0, 0));
    return paths;
}

QList<GlobPattern> globsFor(const QStringList &patterns, const QString &folder)
{
    QList<GlobPattern> globs;
    for (const QString &pattern : patterns) {
        const QString whole = QDir::cleanPath(GlobPattern::escape(folder)
                                              + (pattern.contains(u'/') ? u"/"_s : u"/**/"_s) + pattern);
        globs << GlobPattern(whole) << GlobPattern(QString(whole + u"/**"_s));
    }
    return globs;
}

} // namespace

Instructions Instructions::load(const Locations &locations, const Access &access)
{
    Instructions found;
    found.m_root = access.policy.workFolders.first();
    const Source user{access};
    for (const QString &path :
         {locations.managedConfig + u"/AGENTS.md"_s, locations.userConfig + u"/AGENTS.md"_s,
          agentsFileIn(locations.codexConfig), locations.claudeConfig + u"/CLAUDE.md"_s})
        found.addFile(path, user);
    for (const QString &folder : {locations.userConfig, locations.claudeConfig})
        found.addRules(folder + u"/rules"_s, user);
    for (const QString &folder : foldersAbove(found.m_root, locations) + QStringList{found.m_root})
        found.addFolder(folder, {access, folder});
    return found;
}

QList<Instruction> Instructions::waiting() const
{
    QList<Instruction> rules;
    for (const WaitingRule &rule : m_waiting)
        rules.append({rule.path, rule.text, rule.folder.isEmpty(), rule.patterns.join(u", ")});
    return rules;
}

void Instructions::loadForPath(const QString &path, const Access &access)
{
    for (const QString &folder : foldersLeadingTo(path, m_root)) {
        if (!m_seenPaths.contains(folder))
            addFolder(folder, {access, m_root, displayPath(folder, m_root) + u'/'});
        m_seenPaths.insert(folder);
    }
    for (const WaitingRule &rule : std::exchange(m_waiting, {})) {
        const auto matches = [&path](const GlobPattern &glob) { return glob.matches(path); };
        if (std::ranges::none_of(rule.globs, matches))
            m_waiting.append(rule);
        else
            addText(rule.path, rule.text, {access, rule.folder, rule.patterns.join(u", ")}, 0);
    }
}

void Instructions::addFolder(const QString &folder, const Source &source)
{
    addFile(agentsFileIn(folder), source);
    for (const QStringView name :
         {u".claude/AGENTS.md", u"CLAUDE.md", u".claude/CLAUDE.md", u"CLAUDE.local.md"})
        addFile(folder + u'/' + name.toString(), source);
    for (const QStringView name : {u".systole/rules", u".claude/rules"})
        addRules(folder + u'/' + name.toString(), source);
}

void Instructions::addRules(const QString &rulesFolder, const Source &source)
{
    const auto mayEnter = [&](const QString &folder) {
        const QString reason = whyNotRead(folder, source);
        if (!reason.isEmpty())
            warn(rulesFolder, reason);
        return reason.isEmpty();
    };
    const QString base = source.folder.isEmpty() ? m_root : rulesFolder.section(u'/', 0, -3);
    for (const QString &path : markdownFilesIn(rulesFolder, mayEnter)) {
        const auto rule = read(path, source, Document::read);
        const QStringList patterns = rule ? rule->list(u"paths"_s) : QStringList();
        const QList<GlobPattern> globs = globsFor(patterns, base);
        if (!std::ranges::all_of(globs, &GlobPattern::isValid))
            warn(path, tr("One of its “paths” is no valid pattern."));
        else if (!globs.isEmpty())
            m_waiting.append({path, rule->body, source.folder, patterns, globs});
        else if (rule)
            addText(path, rule->body, source, 0);
    }
}

void Instructions::addFile(const QString &path, const Source &source, int hops)
{
    if (const auto document = read(path, source, Document::readPlain))
        addText(path, document->body, source, hops);
}

/// Returns std::nullopt if the file is missing or was read before. If the file cannot be used, also adds a
/// warning.
std::optional<Document> Instructions::read(const QString &path, const Source &source,
                                           Result<Document> (*reader)(const QString &))
{
    const QString real = QFileInfo(path).canonicalFilePath();
    if (real.isEmpty() && QFileInfo(path).isSymLink() && !m_seenPaths.contains(path)) {
        m_seenPaths.insert(path);
        warn(path, QCoreApplication::translate("Document", "It is a link that leads nowhere."));
    }
    // Two folders may share one file.
    const QString asScoped = source.scope.isEmpty() ? real : real + u'\n' + source.scope;
    if (real.isEmpty() || m_seenPaths.contains(real) || m_seenPaths.contains(asScoped))
        return std::nullopt;
    const QString reason = whyNotRead(real, source);
    const auto document = reason.isEmpty() ? reader(real) : fail(ErrorKind::InvalidInput, reason);
    if (reason.isEmpty())
        m_seenPaths.insert(asScoped);
    if (!document)
        warn(path, document.error().message);
    return document ? std::optional(*document) : std::nullopt;
}

void Instructions::addText(const QString &path, const QString &markdown, const Source &source, int hops)
{
    const QString text = withoutComments(markdown);
    QList<Instruction> &list = source.scope.isEmpty() ? m_unconditional : m_pathScoped;
    const bool isRepeat = std::ranges::count(m_unconditional, text, &Instruction::text) > 0
        || std::ranges::any_of(m_pathScoped, [&](const Instruction &each) {
                              return each.text == text && each.scope == source.scope;
                          });
    const bool isStanding = source.scope.isEmpty() && !isRepeat;
    m_standingLength += isStanding ? text.size() : 0;
    if (isStanding && m_standingLength > maxStandingLength) {
        warn(path, tr("With it, the instructions would be longer than %1 KiB.").arg(maxStandingLength >> 10));
        return;
    }
    if (!text.isEmpty() && !isRepeat)
        list.append({path, text, source.folder.isEmpty(), source.scope});

    for (const QString &named : importsIn(text)) {
        const QFileInfo target(QFileInfo(realPath(path)).dir(),
                               withTildeExpanded(named, source.access.policy.home));
        // Most words that start with "@" name people or packages, not files.
        if (target.isFile() && hops < maxHops)
            addFile(QDir::cleanPath(target.filePath()), source, hops + 1);
        else if (target.isFile() && !m_seenPaths.contains(target.canonicalFilePath()))
            warn(target.filePath(), tr("It is more than %1 imports away.").arg(maxHops));
        else if (!target.exists() && isMarkdown(named))
            warn(QDir::cleanPath(target.filePath()),
                 tr("%1 imports it, but it does not exist.").arg(displayPath(path, m_root)));
    }
}

/// An untrusted repository could import or link to the user's secrets.
QString Instructions::whyNotRead(const QString &path, const Source &source)
{
    const Policy &policy = source.access.policy;
    const bool isProse = isMarkdown(path) || QFileInfo(path).isDir();
    if (isRestrictedByReadRule(policy, path))
        return tr("A rule restricts reading %1.").arg(path);
    if (!isProse && source.access.readsAreWatched)
        return tr("It is no Markdown, and a hook watches what is read.");
    if (source.folder.isEmpty() || (isProse && isWithin(path, source.folder)) || projectMayName(policy, path))
        return {};
    return tr("It is private, or outside the project. A Read rule that allows %1 would let it count.")
        .arg(path);
}

void Instructions::warn(const QString &path, const QString &cause)
{
    m_omissions.append({SetUpItem::Kind::Instruction, QFileInfo(path).fileName(), path, cause});
    if (m_warnings.size() < maxWarnings)
        m_warnings.append(skippedFileWarning(displayPath(path, m_root), cause));
}

} // namespace systole
