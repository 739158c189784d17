#include "app/headless/DraftCommand.h"

#include "app/headless/Console.h"
#include "core/base/Paths.h"
#include "core/changes/Patch.h"
#include "core/protocol/DraftText.h"
#include "core/store/StoredDraft.h"
#include "core/workspace/UndoJournal.h"

#include <csignal>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Ignores Ctrl+C and similar signals until the program exits, so that they cannot interrupt a write.
void ignoreSignals()
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ})
        std::signal(number, SIG_IGN);
}

/// Shows, applies or discards a stored session's draft for `systole draft`.
class DraftCommand
{
    Q_DECLARE_TR_FUNCTIONS(DraftCommand)

public:
    DraftCommand(const DraftCommandLine &command, const Locations &locations)
        : m_command(command)
        , m_draft(locations, command.sessionId)
    {
    }

    Result<void> diff()
    {
        const auto review = m_draft.review(StoredDraft::Purpose::Show);
        const auto patch = review ? m_draft.patch() : fail(review);
        if (!patch)
            return fail(patch);
        if (!patch->isEmpty())
            printLine(::isatty(STDOUT_FILENO) ? safeForTerminal(QString::fromUtf8(patch->chopped(1))).toUtf8()
                                              : patch->chopped(1));
        QStringList unshown;
        for (const FileChange &change : review->changes) {
            if (!fitsInPatch(change))
                unshown.append(change.path());
        }
        std::ranges::for_each(
            obstaclesIn(*review)
                + listed(tr("A patch cannot show the folders and modes that apply would change too:"),
                         unshown),
            printNote);
        noteIgnored(*review);
        if (!review->draft->unknownBase.isEmpty() || !review->draft->unreviewable.isEmpty())
            return fail(ErrorKind::Conflict,
                        tr("The patch lacks those files. To see all, run: systole --resume %1")
                            .arg(m_command.sessionId));
        return {};
    }

    Result<void> apply()
    {
        const auto review = m_draft.review(m_command.withIgnored ? StoredDraft::Purpose::ApplyWithIgnored
                                                                 : StoredDraft::Purpose::Apply);
        if (!review)
            return fail(review);
        if (const QStringList obstacles = obstaclesIn(*review); !obstacles.isEmpty()) {
            std::ranges::for_each(obstacles, printNote);
            return fail(ErrorKind::Conflict,
                        tr("Nothing was applied. To decide hunk by hunk, run: systole --resume %1")
                            .arg(m_command.sessionId));
        }
        if (m_draft.holdsOnlyIgnoredFiles()) {
            printNote(draftNote(*review, m_draft.root(), m_command.sessionId));
            return {};
        }
        ignoreSignals();
        if (auto applied = m_draft.apply(); !applied)
            return fail(applied.error().kind, tr("Nothing was applied. %1").arg(applied.error().message));
        printNote(review->changes.isEmpty()
                      ? tr("That session has no changes in a draft.")
                      : tr("Files changed in %1: %2.")
                            .arg(m_draft.root(), QString::number(review->changes.size())));
        noteIgnored(*review);
        return {};
    }

    Result<void> discard()
    {
        const auto discarded = m_draft.discard();
        if (!discarded)
            return fail(discarded);
        printNote(*discarded ? tr("The draft was discarded.")
                             : tr("That session has no changes in a draft."));
        return {};
    }

private:
    QStringList listed(const QString &heading, QStringList paths) const
    {
        for (QString &path : paths)
            path = displayPath(path, m_draft.root());
        return paths.isEmpty() ? paths : QStringList{heading + u"\n  "_s + paths.join(u"\n  ")};
    }

    QStringList obstaclesIn(const ReviewRequest &review) const
    {
        QStringList obstacles =
            listed(tr("Changed in the project too, in a way that collides with the draft:"),
                   review.draft->conflicts);
        obstacles +=
            listed(tr("Saved in the project while a command had them, so the draft may undo your work:"),
                   review.draft->unknownBase);
        QStringList decided;
        for (qsizetype file = 0; file < review.progress.hunks.size(); ++file) {
            if (std::ranges::any_of(review.progress.hunks[file], &HunkProgress::isUnwanted))
                decided.append(review.changes[file].path());
        }
        obstacles +=
            listed(tr("In the window, you have rejected, postponed or rewritten hunks of:"), decided);
        if (!m_command.allowsProtected)
            obstacles +=
                listed(tr("Protected, or under a deny or ask rule, so apply needs --allow-protected:"),
                       review.protectedPaths);
        if (!m_command.skipsUnreviewable && !review.draft->unreviewable.isEmpty())
            obstacles.append(DraftText::unreviewable(*review.draft, m_draft.root()) + u' '
                             + tr("With --skip-unfit, apply writes the rest."));
        return obstacles;
    }

    void noteIgnored(const ReviewRequest &review) const
    {
        if (review.draft->ignoredFiles > 0)
            printNote(DraftText::ignored(*review.draft, m_draft.root()));
    }

    DraftCommandLine m_command;
    StoredDraft m_draft;
};

} // namespace

int runDraftCommand(const DraftCommandLine &command, const Locations &locations)
{
    using enum DraftCommandLine::Verb;
    std::ranges::for_each(UndoJournal::recover(locations.undoJournals()), printNote);
    DraftCommand runner(command, locations);
    const Result<void> outcome = command.verb == Diff ? runner.diff()
        : command.verb == Apply                       ? runner.apply()
                                                      : runner.discard();
    if (!outcome)
        printNote(outcome.error().message);
    return outcome ? 0 : 1;
}

QString draftNote(const ReviewRequest &review, const QString &root, const QString &sessionId)
{
    const qsizetype files = review.changes.size() + review.draft->unreviewable.size();
    QString ignored = review.draft->ignoredFilesHoldWork ? DraftText::ignored(*review.draft, root) + u' '
            + DraftCommand::tr("To have them too, run: systole draft apply --with-ignored %1").arg(sessionId)
                                                         : QString();
    if (files == 0)
        return ignored;
    return DraftCommand::tr("Files changed in the draft, and not yet in the project: %1. Next:\n"
                            "  systole draft diff|apply|discard %2\n  systole --resume %2")
               .arg(QString::number(files), sessionId)
        + (ignored.isEmpty() ? ignored : u'\n' + ignored);
}

} // namespace systole
