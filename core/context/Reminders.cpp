#include "core/context/Reminders.h"

#include "core/base/Resources.h"
#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxListedChanges = 40;
constexpr qsizetype maxCorrections = 12;
constexpr qsizetype maxLineLength = 200;

QString asList(const QStringList &lines)
{
    QString text;
    for (const QString &line : lines.mid(0, maxListedChanges))
        text += u'\n' + abridged(line, maxLineLength).replace(u'\n', u' ');
    if (lines.size() > maxListedChanges)
        text += u"\n… and %1 more"_s.arg(lines.size() - maxListedChanges);
    return text;
}

} // namespace

Message dateReminder(QDate today)
{
    return noteToModel(u"Today is %1."_s.arg(today.toString(Qt::ISODate)), u"date"_s);
}

Message modeReminder(const Policy &policy)
{
    if (policy.mode == PermissionMode::BypassPermissions)
        return noteToModel(
            u"Nothing needs approval, unless the user's rules say so or it would destroy the project."_s,
            u"mode"_s);
    const QString free = policy.mode == PermissionMode::Plan ? promptText(u"plan-mode"_s)
        : policy.mode == PermissionMode::Draft               ? promptText(u"draft-mode"_s)
        : policy.mode == PermissionMode::AcceptEdits || policy.mode == PermissionMode::Auto
        ? u"Reading and editing in the project need no approval."_s
        : u"Reading in the project needs no approval."_s;
    const QString rest = policy.mode == PermissionMode::Auto
        ? u"Another model decides on anything else that the user's rules do not allow, by what the user has asked for."_s
        : policy.mayAsk()
        ? u"The user is asked about anything else that their rules do not allow."_s
        : u"Anything else is denied unless the user's rules allow it: nobody can be asked."_s;
    const bool triesCommands =
        policy.sandbox.enabled && policy.sandbox.allowsTrials && policy.mode != PermissionMode::Draft;
    return noteToModel(
        free
            + (triesCommands
                   ? u" Commands in the sandbox, such as tests, may run too: only what they change is judged. "_s
                   : u" "_s)
            + rest,
        u"mode"_s);
}

Message sandboxReminder(const Policy &policy)
{
    return noteToModel(
        policy.sandbox.enabled
            ? u"The sandbox's /tmp is not the user's. For the Write tool, and outside the sandbox, its path is %1"_s
                  .arg(policy.privateTmp)
            : u"The user has switched the sandbox off, so commands run without it."_s,
        u"sandbox"_s);
}

Message gitReminder(const Result<GitState> &state)
{
    if (!state)
        return noteToModel(state.error().kind == ErrorKind::NotFound
                               ? u"The project is not in a git repository."_s
                               : u"git cannot read the project's repository: "_s
                                   + abridged(state.error().message, maxLineLength),
                           u"git"_s);
    const QString head =
        state->branch.isEmpty() ? u"Git: HEAD is detached."_s : u"Git branch: %1"_s.arg(state->branch);
    const QString commits = state->recentCommits.isEmpty()
        ? u"\nThere are no commits yet."_s
        : u"\nLatest commits:"_s + asList(state->recentCommits);
    return noteToModel(head + commits, u"git"_s);
}

Message changedFilesReminder(const QStringList &paths)
{
    return noteToModel(u"The user or a command has changed or removed these files since you last saw them. "
                       u"Keep those changes, and "
                       "read a file again before you rely on it:"_s
                       + asList(paths));
}

Message uncommittedReminder(const Result<QStringList> &changes)
{
    if (!changes)
        return noteToModel(
            u"It is not known whether there are uncommitted changes, so assume that there are."_s,
            u"uncommitted"_s);
    return noteToModel(changes->isEmpty() ? u"The working tree was clean when this session began."_s
                                          : u"Uncommitted when this session began:"_s + asList(*changes),
                       u"uncommitted"_s);
}

Message conversationRewoundReminder(const QStringList &runningJobs)
{
    return noteToModel(
        u"The user has rewound the conversation to here. The working directory is the project's root. Files "
        u"may differ "
        "from what you last saw, so read one again before you rely on it."_s
        + (runningJobs.isEmpty() ? QString() : u" These background jobs still run:"_s + asList(runningJobs)));
}

Message filesRewoundReminder(const QStringList &paths)
{
    return noteToModel(
        u"The user has taken back some or all of the changes to these files. Do not redo them unless asked:"_s
        + asList(paths));
}

Message rewindUndoneReminder(const QStringList &paths)
{
    return noteToModel(
        u"The user has undone a rewind, so these files again have the changes that it had taken back, and lack later ones. Read one again before you rely on it:"_s
        + asList(paths));
}

Message draftAppliedReminder(const QStringList &written, const QStringList &corrections,
                             const QStringList &postponed)
{
    QString text = u"The user has reviewed the draft. "_s
        + (written.isEmpty() ? u"Nothing was written to the project."_s
                             : u"Changes to these files are now in the project:"_s + asList(written));
    if (!postponed.isEmpty())
        text += u"\nSome changes to these files stay in the draft, for a later review:"_s + asList(postponed);
    if (!corrections.isEmpty())
        text += u"\nWhat they rejected has left the draft; do not redo it unless asked.\n"_s
            + corrections.mid(0, maxCorrections).join(u'\n');
    if (corrections.size() > maxCorrections)
        text += u"\n… and more of the kind in %1 other files."_s.arg(corrections.size() - maxCorrections);
    return noteToModel(text);
}

Message pendingRewritesReminder(const QStringList &rewrites)
{
    return noteToModel(u"In their review, the user has rewritten some of your changes. Your files do not "
                       u"show this yet. Their "
                       "version will be applied, so start from it if you change these lines again.\n"_s
                       + rewrites.mid(0, maxCorrections).join(u'\n'));
}

Message draftDiscardedReminder()
{
    return noteToModel(
        u"The user has discarded the draft, so all changes that they had not applied are gone, "
        "and so is what commands built. Read a file again before you rely on it."_s);
}

} // namespace systole
