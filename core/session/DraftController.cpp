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

void remove(DraftWorkspace &workspace, const QString &folder, ChangeRecorder &recorder)
{
    const bool wasUsed = workspace.draft() && !workspace.draft()->index().entries.isEmpty();
    workspace.setDraft(nullptr, recorder);
    if (wasUsed)
        recorder.endDraft();
    if (const auto removed = Draft::remove(folder); !removed)
        qWarning("%s", qUtf8Printable(removed.error().message));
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
    m_parts.tools.checkpoints.run(&ChangeRecorder::syncDraft);
    m_parts.tools.checkpoints.run(
        [&workspace = m_parts.workspace, folder = m_places.folder,
         isStored = QFileInfo::exists(m_parts.transcript.path())](ChangeRecorder &recorder) {
            if (workspace.draft() && (!isStored || !workspace.draft()->holdsWork()))
                remove(workspace, folder, recorder);
        });
}

void DraftController::open()
{
    if (!isOn())
        return;
    m_readiness = mount();
    if (!m_parts.setup.interactive)
        return;
    if (!m_readiness)
        emit eventEmitted(Warning{m_readiness.error().message});
    whenFinished(look(Depth::Quick), this, [this](const Result<DraftReview> &review) {
        if (review && !review->request.changes.isEmpty())
            emit eventEmitted(ChangesApplied{.changes = review->request.changes, .isPast = true});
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

void DraftController::setMode(PermissionMode mode)
{
    m_modeAfterCalls.reset();
    if (isOn() == (mode == PermissionMode::Draft))
        m_parts.permissions.setMode(mode);
    else if (isOn() && m_parts.callsRun())
        m_modeAfterCalls = mode; // A call that was allowed for the draft must not reach the project.
    else if (isOn())
        leave(mode);
    else
        enter();
}

void DraftController::enter()
{
    if (const auto mounted = mount(); !mounted) {
        drop();
        emit eventEmitted(Warning{mounted.error().message});
        emit eventEmitted(ModeChanged{m_parts.tools.policy.mode});
        return;
    }
    if (m_parts.tools.shell.runsAny())
        emit eventEmitted(
            Warning{tr("Commands that already run stay outside the draft, on your real files.")});
    m_parts.permissions.setMode(PermissionMode::Draft);
}

/// Waits for the recorder, so that no call falls between the project and the draft.
Result<void> DraftController::mount()
{
    const auto work = [this](ChangeRecorder &recorder) -> Result<void> {
        auto draft = Draft::open(m_places);
        if (!draft)
            return fail(draft);
        const auto overlay = mountFor((*draft)->layers(), m_parts.tools.policy, m_parts.tools.sandbox);
        (*draft)->setOverlay(overlay.value_or(nullptr));
        m_parts.workspace.setDraft(std::move(*draft), recorder);
        return overlay ? Result<void>() : fail(overlay);
    };
    m_hasDraft = true;
    const Result<void> mounted = m_parts.tools.checkpoints.run(work).result();
    m_parts.tools.checkpoints.run(&ChangeRecorder::syncDraft);
    reportChanges();
    return mounted ? mounted : std::unexpected(unavailable(mounted.error()));
}

void DraftController::leave(PermissionMode mode)
{
    const auto holdsChanges = [this](ChangeRecorder &recorder) {
        recorder.syncDraft();
        const Draft *draft = m_parts.workspace.draft();
        return draft ? draft->holdsChanges() : QFileInfo::exists(m_places.folder);
    };
    if (m_parts.tools.checkpoints.run(holdsChanges).result()) {
        emit eventEmitted(ModeChanged{PermissionMode::Draft});
        emit eventEmitted(DraftInTheWay{mode});
        return;
    }
    if (const auto review = look(Depth::Thorough).result(); review && review->request.draft->ignoredFiles > 0)
        emit eventEmitted(Warning{DraftText::ignored(*review->request.draft, m_places.root)});
    drop();
    m_readiness = {};
    m_parts.permissions.setMode(mode);
}

void DraftController::drop()
{
    if (m_parts.tools.runner.killJobsInDraft())
        emit eventEmitted(Warning{tr("The background jobs were stopped with the draft.")});
    m_watch.reset();
    m_review.reset();
    m_parts.tools.checkpoints
        .run([this](ChangeRecorder &recorder) { remove(m_parts.workspace, m_places.folder, recorder); })
        .waitForFinished();
    m_hasDraft = false;
    reportChanges();
}

void DraftController::discard()
{
    if (!isOn() || m_parts.callsRun()) {
        emit eventEmitted(Warning{tr("The model is working in the draft. Stop it first, or wait.")});
        return;
    }
    const ChangeSet lost = look(Depth::Quick).result().value_or(DraftReview()).request.changes;
    drop();
    m_readiness = mount();
    emit eventEmitted(ChangesApplied{.changes = differences(lost, {}), .onlyCorrects = true});
    emit eventEmitted(DraftDiscarded());
    m_reminders.append(draftDiscardedReminder());
    recordIfIdle();
}

QFuture<Result<DraftReview>> DraftController::look(Depth depth)
{
    // Without waiting for a checkpoint that is under way.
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

QFuture<Result<ReviewRequest>> DraftController::review(const QString &id)
{
    return mapFuture(
        look(Depth::Thorough), this, [this, id](const Result<DraftReview> &review) -> Result<ReviewRequest> {
            if (!review)
                return fail(review);
            m_review = *review;
            if (m_parts.setup.interactive) {
                m_watch = makeChild<ReviewWatch>(this, review->request, m_parts.workspace.project(),
                                                 m_parts.tools.pool, nullptr);
                connect(m_watch.get(), &ReviewWatch::revised, this, [this, id](const ReviewRequest &revised) {
                    emit eventEmitted(ReviewRevised{id, revised});
                });
            }
            return review->request;
        });
}

QFuture<Result<void>> DraftController::decide(const Decision &decision)
{
    if (!m_review)
        return readyFuture<Result<void>>(fail(ErrorKind::NotFound, tr("That draft is gone.")));
    const DraftReview review = *m_review;
    if (!decision.approved) {
        emit promptWritten(DraftOutcome::commentsOn(review, decision, m_places.root));
        return readyFuture(Result<void>());
    }

    const QString mark = newId();
    const auto apply = [review, decision, mark, &workspace = m_parts.workspace](ChangeRecorder &recorder) {
        return workspace.draft()
            ? review.apply(decision, mark, *workspace.draft(), workspace.project(), recorder)
            : fail(ErrorKind::NotFound, tr("That draft is gone."));
    };
    m_parts.tools.runner.expect(decision.reviewed);
    return m_applying =
               mapFuture(m_parts.tools.checkpoints.run(apply), this,
                         [this, review, decision, mark](const Result<ChangeSet> &written) -> Result<void> {
                             if (!written)
                                 return fail(written);
                             afterApply(review, decision, mark, *written);
                             return {};
                         });
}

void DraftController::afterApply(const DraftReview &review, const Decision &decision, const QString &mark,
                                 const ChangeSet &written)
{
    m_watch.reset();
    m_review.reset();
    const DraftOutcome outcome = DraftOutcome::of(review, decision, written, m_places.root);
    for (const FileChange &correction : outcome.corrected)
        m_parts.tools.seenFiles.forgetContentOf(correction.path());
    m_reminders.append(draftAppliedReminder(outcome.writtenFiles, outcome.corrections));
    m_applies.append({mark, written.size()});
    if (!outcome.corrected.isEmpty())
        emit eventEmitted(ChangesApplied{.changes = outcome.corrected, .onlyCorrects = true});
    recordIfIdle();
    reportChanges();
    if (!outcome.comments.isEmpty())
        emit promptWritten(outcome.comments);
}

void DraftController::noteCallsEnded()
{
    if (m_parts.callsRun())
        return;
    if (const auto mode = std::exchange(m_modeAfterCalls, std::nullopt))
        leave(*mode);
}

void DraftController::noteTurnEnded()
{
    noteCallsEnded();
    recordIfIdle();
    if (isOn())
        m_parts.tools.checkpoints.run(&ChangeRecorder::syncDraft);
}

/// A point to rewind to must not stand between a call and its result.
void DraftController::recordIfIdle()
{
    Transcript &transcript = m_parts.transcript;
    if (!m_parts.loop.isIdle() || transcript.records().isEmpty()
        || m_reminders.size() + m_applies.size() == 0)
        return;
    for (const auto &[mark, files] : std::exchange(m_applies, {}))
        emit eventEmitted(Rewound{mark, transcript.markAppliedDraft(mark, files)});
    transcript.appendReminders(takeReminders());
    transcript.sync();
}

/// One at a time: those that are asked for meanwhile become one.
void DraftController::reportChanges()
{
    if (!m_parts.setup.interactive || m_reportsWanted++ > 0)
        return;
    whenFinished(look(Depth::Quick), this, [this](const Result<DraftReview> &review) {
        const ReviewRequest request = review.value_or(DraftReview()).request;
        const qsizetype files = request.changes.size() + request.draft->unreviewable.size();
        emit eventEmitted(
            DraftChanged{request.changes, int(review ? files : DraftReviewer::maxChanges), !review});
        if (std::exchange(m_reportsWanted, 0) > 1)
            reportChanges();
    });
}

} // namespace systole
