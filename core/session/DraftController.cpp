#include "core/session/DraftController.h"

#include "core/base/NewId.h"
#include "core/context/Reminders.h"
#include "core/draft/DraftOutcome.h"
#include "core/platform/Files.h"
#include "core/protocol/DraftText.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Result<OverlayPtr> mountFor(const Overlay::Layers &layers, const Policy &policy, SessionSandbox &sandbox)
{
    if (!policy.sandbox.enabled)
        return fail(ErrorKind::Unavailable,
                    DraftController::tr("It needs the sandbox. Take “sandbox.enabled” out of the settings."));
    return sandbox.mountOverlay(layers);
}

Error unavailable(const Error &cause)
{
    return {cause.kind, DraftController::tr("Draft mode is not available. %1").arg(cause.message)};
}

void endProcessesIn(const Draft *draft)
{
    if (draft && draft->overlay())
        draft->overlay()->endProcesses();
}

bool removeDraft(DraftWorkspace &workspace, const QString &folder, ChangeRecorder &recorder)
{
    endProcessesIn(workspace.draft());
    const bool wasUsed = workspace.draft() && !workspace.draft()->index().entries.isEmpty();
    workspace.setDraft(nullptr, recorder);
    if (wasUsed)
        recorder.endDraft();
    if (const auto removed = Draft::remove(folder); !removed)
        qWarning("%s", qUtf8Printable(removed.error().message));
    return wasUsed;
}

} // namespace

DraftController::DraftController(const Parts &parts)
    : m_parts(parts)
    , m_places{parts.workspace.root(), parts.setup.locations.draftFolder(parts.setup.plan.id),
               parts.setup.locations.snapshots()}
{
    connect(&parts.tools.checkpoints, &Checkpoints::draftChanged, this, &DraftController::reportChanges);
}

DraftController::~DraftController()
{
    if (!isOn())
        return;
    m_parts.tools.shell.killAll();
    m_parts.tools.checkpoints.run(
        [&workspace = m_parts.workspace](ChangeRecorder &) { endProcessesIn(workspace.draft()); });
    m_parts.tools.checkpoints.run(&ChangeRecorder::syncDraft);
    m_parts.tools.checkpoints.run(
        [&workspace = m_parts.workspace, folder = m_places.folder,
         isStored = QFileInfo::exists(m_parts.transcript.path())](ChangeRecorder &recorder) {
            if (workspace.draft() && (!isStored || !workspace.draft()->holdsWork()))
                removeDraft(workspace, folder, recorder);
        });
}

void DraftController::open()
{
    if (!isOn())
        return;
    m_readiness = mount().result();
    if (!m_parts.setup.interactive)
        return;
    if (!m_readiness)
        emit eventEmitted(Warning{m_readiness.error().message});
    whenFinished(buildReview(Depth::Quick), this, [this](const Result<DraftReview> &review) {
        if (review && !review->request.changes.isEmpty())
            emit changesApplied({.changes = review->request.changes, .isPast = true});
    });
}

void DraftController::check()
{
    const bool hasSandbox = m_parts.tools.policy.sandbox.enabled;
    if (!m_parts.setup.interactive || std::exchange(m_checkedWithSandbox, hasSandbox) == hasSandbox)
        return;
    const auto tryOut = [root = m_places.root, drafts = m_parts.setup.locations.draftFolder({}),
                         policy = m_parts.tools.policy, &sandbox = m_parts.tools.sandbox] {
        const QString folder = drafts + u"trial-"_s + newId();
        const auto overlay = mountFor({root, folder, true}, policy, sandbox);
        removeTree(folder);
        return DraftChecked{overlay ? QString() : unavailable(overlay.error()).message};
    };
    whenFinished(QtConcurrent::run(&m_parts.tools.pool, tryOut), this,
                 [this](const DraftChecked &checked) { emit eventEmitted(checked); });
}

Result<void> DraftController::setMode(PermissionMode mode)
{
    if (auto usable = m_parts.permissions.checkMayUse(mode); !usable)
        return usable;
    // Teammates may work for a long time, so the switch does not wait for them.
    if (const Activity &activity = m_parts.tools.activity;
        isOn() != (mode == PermissionMode::Draft) && activity.isRunning(Activity::Work::Teammate)) {
        emit eventEmitted(ModeChanged{m_parts.tools.policy.mode});
        return activity.checkMayStart(Activity::Work::EnterDraft);
    }
    m_wantedMode = mode;
    switchToWantedMode();
    return {};
}

void DraftController::switchToWantedMode()
{
    if (!m_wantedMode || m_switching)
        return;
    if (isOn() == (m_wantedMode == PermissionMode::Draft)) {
        m_parts.permissions.setMode(*std::exchange(m_wantedMode, std::nullopt));
        return;
    }
    Activity &activity = m_parts.tools.activity;
    const Activity::Work work = isOn() ? Activity::Work::LeaveDraft : Activity::Work::EnterDraft;
    if (!activity.checkMayStart(work)) {
        activity.runWhenAllowed(work, this, [this] { switchToWantedMode(); });
        return;
    }
    m_switching.emplace(activity, work);
    if (const PermissionMode mode = *std::exchange(m_wantedMode, std::nullopt); isOn())
        leave(mode);
    else
        enter();
}

void DraftController::endSwitch()
{
    m_switching.reset();
    switchToWantedMode();
}

void DraftController::enter()
{
    whenFinished(mount(), this, [this](const Result<void> &mounted) {
        if (!mounted) {
            whenFinished(drop(), this, [this, mounted](bool) {
                emit eventEmitted(Warning{mounted.error().message});
                emit eventEmitted(ModeChanged{m_parts.tools.policy.mode});
                endSwitch();
            });
            return;
        }
        if (m_parts.tools.shell.runsAny())
            emit eventEmitted(
                Warning{tr("Commands that already run stay outside the draft, on your real files.")});
        m_parts.permissions.setMode(PermissionMode::Draft);
        endSwitch();
    });
}

void DraftController::leave(PermissionMode mode)
{
    if (const QString program = m_parts.programInTerminal(); !program.isEmpty()) {
        emit eventEmitted(Warning{
            tr("%1 still runs in the draft's terminal. End it before you leave the draft.").arg(program)});
        emit eventEmitted(ModeChanged{PermissionMode::Draft});
        endSwitch();
        return;
    }
    const auto holdsChanges = m_parts.tools.checkpoints.run(
        [&workspace = m_parts.workspace, folder = m_places.folder](ChangeRecorder &recorder) {
            recorder.syncDraft();
            return workspace.draft() ? workspace.draft()->holdsChanges() : QFileInfo::exists(folder);
        });
    const auto dropAndSwitch = [this, mode](const Result<DraftReview> &review) {
        if (review && review->request.draft->ignoredFiles > 0)
            emit eventEmitted(Warning{DraftText::ignored(*review->request.draft, m_places.root)});
        whenFinished(drop(), this, [this, mode](bool) {
            m_readiness = {};
            m_parts.permissions.setMode(mode);
            endSwitch();
        });
    };
    whenFinished(holdsChanges, this, [this, mode, dropAndSwitch](bool isInTheWay) {
        if (!isInTheWay) {
            whenFinished(buildReview(Depth::Thorough), this, dropAndSwitch);
            return;
        }
        emit eventEmitted(ModeChanged{PermissionMode::Draft});
        emit eventEmitted(ModeSwitchBlocked{mode});
        endSwitch();
    });
}

QFuture<Result<void>> DraftController::discard()
{
    if (!isOn())
        return readyFuture<Result<void>>(fail(ErrorKind::NotFound, tr("That draft is gone.")));
    if (const auto allowed = m_parts.tools.activity.checkMayStart(Activity::Work::LeaveDraft); !allowed)
        return readyFuture(allowed);
    m_switching.emplace(m_parts.tools.activity, Activity::Work::LeaveDraft);
    const QFuture<Result<DraftReview>> lost = buildReview(Depth::Quick);
    drop();
    return mapFuture(mount(), this, [this, lost](const Result<void> &mounted) {
        m_readiness = mounted;
        emit changesApplied(
            {.changes = differences(lost.result().value_or(DraftReview()).request.changes, {}),
             .isCorrection = true});
        m_reminders.append(draftDiscardedReminder());
        recordIfIdle();
        endSwitch();
        emit eventEmitted(DraftDiscarded());
        return Result<void>();
    });
}

/// Switches the workspace on the checkpoint thread, so that no write can happen halfway through the switch
/// from the project to the draft.
QFuture<Result<void>> DraftController::mount()
{
    const auto work = [places = m_places, policy = m_parts.tools.policy, &workspace = m_parts.workspace,
                       &sandbox = m_parts.tools.sandbox](ChangeRecorder &recorder) -> Result<void> {
        auto draft = Draft::open(places);
        if (!draft)
            return std::unexpected(unavailable(draft.error()));
        const auto overlay = mountFor((*draft)->layers(), policy, sandbox);
        (*draft)->setOverlay(overlay.value_or(nullptr));
        workspace.setDraft(std::move(*draft), recorder);
        return overlay ? Result<void>() : std::unexpected(unavailable(overlay.error()));
    };
    m_hasDraft = true;
    const QFuture<Result<void>> mounted = m_parts.tools.checkpoints.run(work);
    m_parts.tools.checkpoints.run(&ChangeRecorder::syncDraft);
    reportChanges();
    return mounted;
}

QFuture<bool> DraftController::drop()
{
    if (m_parts.tools.runner.killJobsInDraft())
        emit eventEmitted(Warning{tr("The background jobs were stopped with the draft.")});
    closeReview();
    m_parts.tools.approvals.draftRecord().clear();
    m_hasDraft = false;
    reportChanges();
    return m_parts.tools.checkpoints.run(
        [&workspace = m_parts.workspace, folder = m_places.folder](ChangeRecorder &recorder) {
            return removeDraft(workspace, folder, recorder);
        });
}

QFuture<Result<DraftReview>> DraftController::buildReview(Depth depth)
{
    // Returning early avoids waiting for a checkpoint that is in progress.
    if (!m_hasDraft)
        return readyFuture<Result<DraftReview>>(DraftReview());
    return m_parts.tools.checkpoints.run(
        [depth, &workspace = m_parts.workspace, policy = m_parts.tools.policy](ChangeRecorder &recorder) {
            Draft *draft = workspace.draft();
            if (!draft)
                return Result<DraftReview>();
            return depth == Depth::Thorough
                ? workspace.reviewer().reviewAll(*draft, policy, [&recorder] { recorder.syncDraft(); })
                : workspace.reviewer().review(*draft, policy);
        });
}

QFuture<Result<ApprovalRequest>> DraftController::review()
{
    return mapFuture(
        buildReview(Depth::Thorough), this,
        [this](const Result<DraftReview> &review) -> Result<ApprovalRequest> {
            if (!review)
                return fail(review);
            if (m_switching)
                return fail(m_parts.tools.activity.checkMayStart(Activity::Work::ApplyDraft));
            closeReview();
            m_review = *review;
            ApprovalRequest question = m_parts.tools.approvals.openReview(review->request);
            m_reviewId = question.id;
            if (m_parts.setup.interactive) {
                m_watch = makeChild<ReviewWatch>(this, review->request, m_parts.workspace.project(),
                                                 m_parts.tools.pool, nullptr);
                connect(m_watch.get(), &ReviewWatch::revised, this, [this](const ReviewRequest &revised) {
                    m_parts.tools.approvals.revise(m_reviewId, revised);
                });
            }
            return question;
        });
}

void DraftController::closeReview()
{
    m_parts.tools.approvals.withdraw(m_reviewId);
    m_watch.reset();
    m_review.reset();
}

QFuture<Result<void>> DraftController::decide(const Decision &answered)
{
    if (const auto allowed = m_parts.tools.activity.checkMayStart(Activity::Work::ApplyDraft); !allowed)
        return readyFuture(allowed);
    const DraftReview review = *m_review;
    const Decision decision = answered.approved ? review.withDependentsPostponed(answered) : answered;
    if (!decision.approved) {
        closeReview();
        warnIfUnsaved(m_parts.tools.approvals.draftRecord().markSent(decision.comments));
        const DraftOutcome outcome = DraftOutcome::ofComments(review, decision, m_places.root);
        if (!outcome.corrections.isEmpty())
            m_reminders.append(pendingRewritesReminder(outcome.corrections));
        emit promptWritten(outcome.comments);
        return readyFuture(Result<void>());
    }

    m_applying.emplace(m_parts.tools.activity, Activity::Work::ApplyDraft);
    const QString mark = newId();
    const auto markReviewed = [review, decision, &workspace = m_parts.workspace](
                                  const Result<ChangeSet> &written, ChangeRecorder &recorder) {
        if (written && workspace.draft())
            review.markReviewed(*workspace.draft(), recorder, decision);
        return written;
    };
    return mapFuture(m_parts.tools.writer.write(review.writeFor(decision, mark), m_parts.workspace.project(),
                                                markReviewed),
                     this, [this, review, decision, mark](const Result<ChangeSet> &written) -> Result<void> {
                         m_applying.reset();
                         if (!written)
                             return fail(written);
                         afterApply(review, decision, mark, *written);
                         return {};
                     });
}

void DraftController::afterApply(const DraftReview &review, const Decision &decision, const QString &mark,
                                 const ChangeSet &written)
{
    closeReview();
    ReviewRecord &record = m_parts.tools.approvals.draftRecord();
    const Result<void> marked =
        decision.comments.isEmpty() ? Result<void>() : record.markSent(decision.comments);
    const Result<void> concluded = record.conclude(review.request, decision.later);
    warnIfUnsaved(marked ? concluded : marked);
    const DraftOutcome outcome = DraftOutcome::of(review, decision, written, m_places.root);
    for (const FileChange &correction : outcome.corrected)
        m_parts.tools.seenFiles.forgetContentOf(correction.path());
    m_reminders.append(
        draftAppliedReminder(outcome.writtenFiles, outcome.corrections, outcome.postponedFiles));
    m_applies.append({mark, written.size()});
    if (!outcome.corrected.isEmpty())
        emit changesApplied({.changes = outcome.corrected, .isCorrection = true});
    recordIfIdle();
    if (const DraftFacts &facts = *review.request.draft; facts.ignoredFilesHoldWork)
        emit eventEmitted(Warning{
            tr("Ignored files stay in the draft: %1. If your project needs them, install or build there too.")
                .arg(DraftText::ignoredNames(facts, m_places.root))});
    reportChanges();
    if (!outcome.comments.isEmpty())
        emit promptWritten(outcome.comments);
}

void DraftController::warnIfUnsaved(const Result<void> &saved)
{
    if (!saved)
        emit eventEmitted(
            Warning{tr("The state of the review could not be saved. %1").arg(saved.error().message)});
}

void DraftController::noteTurnEnded()
{
    recordIfIdle();
    if (isOn())
        m_parts.tools.checkpoints.run(&ChangeRecorder::syncDraft);
}

/// Records applied reviews and reminders only between turns, because a rewind point must not separate a tool
/// call from its result.
void DraftController::recordIfIdle()
{
    Transcript &transcript = m_parts.transcript;
    if (!m_parts.turns.isIdle() || transcript.records().isEmpty()
        || m_reminders.size() + m_applies.size() == 0)
        return;
    for (const auto &[mark, files] : std::exchange(m_applies, {}))
        emit eventEmitted(Rewound{mark, transcript.markAppliedDraft(mark, files)});
    transcript.appendReminders(takeReminders());
    transcript.sync();
}

/// Builds one report at a time. Calls that arrive meanwhile are merged into a single further report.
void DraftController::reportChanges()
{
    if (!m_parts.setup.interactive || m_reportsWanted++ > 0)
        return;
    whenFinished(buildReview(Depth::Quick), this, [this](const Result<DraftReview> &review) {
        const ReviewRequest request = review.value_or(DraftReview()).request;
        const qsizetype files = request.changes.size() + request.draft->unreviewable.size();
        emit eventEmitted(
            DraftChanged{request.changes, int(review ? files : DraftReviewer::maxChanges), !review});
        if (std::exchange(m_reportsWanted, 0) > 1)
            reportChanges();
    });
}

} // namespace systole
