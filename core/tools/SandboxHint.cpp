#include "core/tools/SandboxHint.h"

#include "core/base/Paths.h"
#include "core/base/Resources.h"
#include "core/permissions/CommandAccess.h"
#include "core/permissions/EnvFiles.h"
#include "core/permissions/PermissionChain.h"
#include "core/permissions/SandboxView.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

namespace {

constexpr qsizetype maxCheckedPaths = 200;
constexpr qsizetype maxNamedPaths = 5;

/// Returns the paths that the command names or complains about, which exist but are not shown in the sandbox.
QStringList pathsOutOfView(const EndedCommand &ended)
{
    static const QRegularExpression complaint(
        u"no such file|not found|ENOENT|cannot (find|open|access)|does not exist|not a directory"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression pathInText(uR"((?<![\w./:-])(?:~|\.\.)?/[^\s'"`‘’“”:,;()<>\[\]]+)"_s);
    const Policy &policy = ended.policy;
    const QStringList lines = ended.output.split(u'\n').filter(complaint);
    QStringList paths;
    for (const CommandPart &part : lines.isEmpty() ? QList<CommandPart>() : ended.action.command.parts) {
        for (const PathUse &use : part.paths)
            paths.append(use.real);
    }
    const QString text = lines.join(u'\n');
    for (const QRegularExpressionMatch &match : pathInText.globalMatch(text))
        paths.append(QDir(ended.action.folder).filePath(withTildeExpanded(match.captured(), policy.home)));
    // A relative path may lead out of the project through a symlink.
    static const QRegularExpression quoted(uR"(['"‘]([^'"’\n]+)['"’])"_s);
    for (const QRegularExpressionMatch &match : quoted.globalMatch(text))
        paths.append(QDir(ended.action.folder).filePath(match.captured(1)));
    paths.removeDuplicates();

    const QStringList shown =
        policy.workFolders + policy.readableFolders + ended.action.view + extraPathsFor(policy, ended.action);
    QStringList hidden;
    for (const QString &path : paths.mid(0, maxCheckedPaths)) {
        const QString real = QFileInfo(path).canonicalFilePath();
        const bool leadsToShown =
            std::ranges::any_of(shown, [&real](const QString &each) { return isWithin(each, real); });
        if (!real.isEmpty() && !leadsToShown && !isWithinAny(real, shown) && !isNeverShown(policy, real))
            hidden.append(real);
    }
    hidden.removeDuplicates();
    return hidden.mid(0, maxNamedPaths);
}

QString overlayHint(const EndedCommand &ended)
{
    static const QRegularExpression renamesFolder(u"cross-device link|EXDEV"_s,
                                                  QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression changesOthersFile(u"value too large for defined|EOVERFLOW"_s,
                                                      QRegularExpression::CaseInsensitiveOption);
    const bool isDraft = ended.launch.place == Place::Draft;
    const QString where = isDraft ? u"In a draft"_s : u"On the throwaway copy"_s;
    const QString remedy = isDraft
        ? QString()
        : u" To run on the real files, call it again with no_trial, and the user decides."_s;
    if (ended.launch.place == Place::Project)
        return {};
    static const QRegularExpression writesToGit(uR"(\.git/[^\n]*read-only file system)"_s,
                                                QRegularExpression::CaseInsensitiveOption);
    // `git stash` does not name the cause. Depending on git's version, it says nothing at all.
    const bool gitFailedSilently = (ended.output.isEmpty() || ended.output.contains(u"could not write index"))
        && std::ranges::count(ended.action.command.parts, CommandPart::Git::Writes, &CommandPart::git) > 0;
    if (isDraft && (gitFailedSilently || ended.output.contains(writesToGit)))
        return promptText(u"git-in-draft"_s);
    if (isDraft && ended.output.contains(u"read-only file system", Qt::CaseInsensitive))
        return u"In a draft, only the project and /tmp can be written, and not .git."_s;
    if (ended.output.contains(renamesFolder))
        return where
            + u", rename() fails for a folder that the project already had. `mv` copies it instead."_s
            + remedy;
    if (ended.output.contains(changesOthersFile))
        return where
            + u", a file of another user or group cannot be changed in place. Replace it, or tell the user."_s
            + remedy;
    if (!isDraft && ended.policy.workFolders.size() > 1
        && ended.output.contains(u"read-only file system", Qt::CaseInsensitive))
        return where + u", the added folders are read-only."_s + remedy;
    return {};
}

QString failureHint(const EndedCommand &ended)
{
    const QString &output = ended.output;
    const Confinement confinement = ended.launch.confinement;
    const auto says = [&output](const QString &symptoms) {
        return output.contains(QRegularExpression(symptoms, QRegularExpression::CaseInsensitiveOption));
    };
    const auto hint = [](const QString &cause, const QString &remedy = u"dangerouslyDisableSandbox"_s) {
        return u"The sandbox may be the cause: %1. If the command needs that, call it again with %2, and the user decides."_s
            .arg(cause, remedy);
    };

    const bool missesTmpFile =
        says(uR"((^|[\s'"])/tmp/[^\n]*no such file|no such file or directory:? '/tmp/)"_s);
    if (confinement == Confinement::Outside)
        return missesTmpFile
            ? u"Outside the sandbox, /tmp is the user's, and lacks what sandboxed commands wrote to theirs."_s
            : QString();
    if (const QStringList hidden = pathsOutOfView(ended); !hidden.isEmpty())
        return hint(u"it does not show "_s + hidden.join(u", "), u"read_paths"_s);
    if (QString overlay = overlayHint(ended); !overlay.isEmpty())
        return overlay;
    if (!ended.action.hosts.isEmpty()
        && says(
            u"could(n't| not) resolve|failure in name resolution|EAI_AGAIN|\\bENOTFOUND|network is unreachable"_s))
        return hint(
            u"the network is reached through the proxy in $https_proxy, which this program may not use"_s);
    if (!ended.action.hosts.isEmpty() && says(u"connection refused|ECONNREFUSED|failed to connect"_s))
        return hint(
            u"of the user's machine it reaches only the ports that it names, and none of the session's servers"_s,
            u"allowed_domains"_s);
    if (ended.action.hosts.isEmpty()
        && says(u"could(n't| not) resolve|failure in name resolution|name or service not known"
                "|EAI_AGAIN|\\bENOTFOUND|network is unreachable|ENETUNREACH|connection refused|ECONNREFUSED"
                "|(failed|unable) to connect|UnknownHost|NewConnectionError|dial (tcp|udp)"
                "|no matching distribution found"_s))
        return hint(u"it has no network, and reaches only servers that were started in it"_s,
                    u"allowed_domains"_s);
    if (says(u"address family not supported|EAFNOSUPPORT|docker daemon|cannot open display"
             "|connect to (the )?(bus|display)"_s))
        return hint(u"it reaches no Unix socket of the host's"_s);
    if (says(u"read-only file system|EROFS|device or resource busy|EBUSY|cross-device link|EXDEV"_s))
        return ended.policy.mode == PermissionMode::Plan && !ended.launch.trial
            ? u"In plan mode the project is read-only."_s
            : hint(u"only the project and /tmp can be written, and neither .git nor agents' configuration"_s);
    if (says(u"permission denied|EACCES|operation not permitted|no new privileges|authentication failed"
             "|could not read username|unable to locate credentials|host key verification|E401"
             "|not logged in"_s))
        return hint(u"it hides credentials, and has no sudo"_s)
            + u" It also hides the files that the user's rules deny: leave those alone."_s;
    if (missesTmpFile)
        return u"The sandbox has a /tmp of its own. Use Read for a file in the user's."_s;
    if (says(u"no such process"_s))
        return u"In the sandbox a command sees only its own processes. TaskStop ends a background job."_s;
    return {};
}

} // namespace

QStringList sandboxHints(const EndedCommand &ended)
{
    const auto &[output, exitCode, launch, action, policy] = ended;
    QStringList hints;
    // A pipe can hide the exit code of a failed command, so a compound command that may write is checked too.
    // A successful read-only command is not: a search may simply have found the text of an error message.
    const bool mayHaveFailed = exitCode != 0 || (launch.writes && action.command.parts.size() > 1);
    if (mayHaveFailed)
        hints.append(failureHint(ended));
    if (launch.place == Place::Draft && hints.value(0).contains(u"dangerouslyDisableSandbox"))
        hints.append(u"Outside the sandbox it would work on the user's real files, and not see the draft."_s);
    if (launch.masksSecrets && ((exitCode != 0 && launch.writes) || output.contains(maskedValue)))
        hints.append(u"The values in .env files were masked, and those files read-only. If the command needs "
                     "the real ones, call it again with with_secrets, and the user decides."_s);

    const auto isMissed = [&](const QString &name) {
        return (mayHaveFailed && ended.output.contains(name))
            || std::ranges::any_of(ended.action.command.parts,
                                   [&name](const CommandPart &part) { return part.source.contains(name); });
    };
    QStringList missed;
    std::ranges::copy_if(launch.withheldVariables, std::back_inserter(missed), isMissed);
    if (!missed.isEmpty())
        hints.append(u"The user has set %1, but the sandbox withholds what looks like a secret. They can "
                     u"pass a variable on "
                     "with the setting sandbox.keepVariables."_s.arg(missed.join(u", ")));
    return hints;
}

} // namespace systole
