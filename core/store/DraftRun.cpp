#include "core/store/DraftRun.h"

#include "core/base/NewId.h"
#include "core/store/SessionStore.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {

Result<std::unique_ptr<DraftRun>> DraftRun::begin(const SessionChoice &choice, const QStringList &words,
                                                  const Locations &locations)
{
    const auto plan = planSession(choice, locations, {});
    if (!plan && plan.error().kind == ErrorKind::Conflict)
        return fail(ErrorKind::Conflict,
                    tr("%1 In the window, the terminal runs in the draft.").arg(plan.error().message));
    if (!plan)
        return fail(plan);
    auto run = std::make_unique<DraftRun>(*plan, locations);
    const QString folder = locations.draftFolder(plan->id);
    const bool isNewDraft = !QFileInfo::exists(folder);
    Result<void> ready = run->mount();
    if (ready)
        ready = run->record(words);
    if (ready)
        return run;
    if (isNewDraft)
        std::ignore = Draft::remove(folder);
    return fail(ready);
}

DraftRun::DraftRun(const SessionPlan &plan, const Locations &locations)
    : m_plan(plan)
    , m_locations(locations)
    , m_transcript(std::move(*plan.file), m_clock, newId)
    , m_sandbox(locations, root(), plan.id, {})
    , m_recorder({locations.snapshots(), locations.sessionFolder({}), plan.id, root(), plan.formerRoots,
                  plan.project.policy.secretStores},
                 {.failed = [](const Error &error) { qWarning("%s", qUtf8Printable(error.message)); },
                  .warned = [](const QString &text) { qWarning("%s", qUtf8Printable(text)); }},
                 {})
{
}

Result<void> DraftRun::mount()
{
    auto draft = Draft::open({root(), m_locations.draftFolder(m_plan.id), m_locations.snapshots()});
    const auto mounted = draft ? m_sandbox.mountOverlay((*draft)->layers()) : fail(draft);
    if (!mounted)
        return fail(mounted.error().kind, tr("Draft mode is not available. %1").arg(mounted.error().message));
    m_draft = std::move(*draft);
    m_draft->setOverlay(*mounted);
    m_recorder.setFolders({root()});
    m_recorder.setDraft(m_draft.get());
    // The checkpoint holds each file's base, in case the user saves that file while the program runs.
    m_recorder.checkpoint();
    return {};
}

/// The model is told only the program's name, because an argument may be a secret.
Result<void> DraftRun::record(const QStringList &words)
{
    m_transcript.add(noteToModel(
        u"The user ran %1 in the draft, outside this conversation. DraftDiff shows what the draft holds now."_s
            .arg(escapeTags(QFileInfo(words.first()).fileName()))));
    m_transcript.sync();
    if (m_plan.title.isEmpty())
        SessionStore(m_locations).setAutoTitle(m_plan.id, titleFrom(words.join(u' ')));
    return m_transcript.flush();
}

Result<ReviewRequest> DraftRun::finish()
{
    const auto review =
        DraftReviewer().reviewAll(*m_draft, m_plan.project.policy, [this] { m_recorder.syncDraft(); });
    if (!review)
        return fail(review);
    if (!m_draft->holdsWork()) {
        m_recorder.setDraft(nullptr);
        m_draft.reset();
        std::ignore = Draft::remove(m_locations.draftFolder(m_plan.id));
    }
    return review->request;
}

} // namespace systole
