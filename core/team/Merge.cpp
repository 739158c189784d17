#include "core/team/Merge.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/calls/EditReport.h"
#include "core/draft/HunkAuthors.h"
#include "core/trial/WriteVerdict.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxNamedPaths = 40;
constexpr qsizetype maxListLength = 2000;

QString pathList(QStringList paths, const QString &root)
{
    for (QString &path : paths)
        path = displayPath(path, root);
    const QString rest =
        paths.size() > maxNamedPaths ? u" and %1 more"_s.arg(paths.size() - maxNamedPaths) : QString();
    return paths.mid(0, maxNamedPaths).join(u", ") + rest;
}

} // namespace

Merge::Merge(const Lead &lead, const Order &order, const AsyncMutex &mutex)
    : m_lead(lead)
    , m_order(order)
    , m_lock(std::in_place, mutex)
{
    whenFinished(m_lock->acquired(), this, [this](bool) { plan(); });
}

Merge::~Merge()
{
    m_lead.agent.tools.approvals.withdraw(m_questionId);
}

void Merge::stop()
{
    m_isStopped = true;
    if (m_lock)
        m_lock->cancel();
    m_lead.agent.tools.approvals.withdraw(m_questionId);
}

void Merge::plan()
{
    if (m_isStopped) {
        finish({Outcome::Kind::Kept});
        return;
    }

    QList<std::pair<Draft::Paths, std::optional<QStringList>>> drafts;
    for (const Source &source : std::as_const(m_order.sources))
        drafts.append({m_lead.draftOf(source.name), source.onlyPaths});
    const auto planEach = [drafts, policy = m_lead.agent.tools.policy,
                           outputFolder = m_lead.agent.outputFolder] {
        QList<MergePlan> plans;
        for (const auto &[paths, onlyPaths] : drafts) {
            if (!plans.emplace_back(MergePlan::of(paths, onlyPaths, policy, outputFolder)).problem.isEmpty())
                break;
        }
        return plans;
    };
    whenFinished(QtConcurrent::run(&m_lead.agent.tools.pool, planEach), this,
                 std::bind_front(&Merge::decide, this));
}

void Merge::decide(const QList<MergePlan> &plans)
{
    m_review = {ReviewRequest()};

    ReviewRequest &request = m_review.request;
    for (qsizetype index = 0; index < plans.size(); ++index) {
        const auto &[review, problem] = plans.at(index);
        const QString &name = m_order.sources.at(index).name;
        if (!problem.isEmpty()) {
            finish({Outcome::Kind::SentBack, problem, name});
            return;
        }
        m_changesBySource.insert(name, review.request.changes);
        request.changes += review.request.changes;
        request.protectedPaths += review.request.protectedPaths;
        for (const FileChange &change : review.request.changes)
            request.authors.append(QStringList(change.hunks().size(), name));
        m_review.folders += review.folders;
        m_ignoredPaths +=
            review.request.draft->ignoredFilesHoldWork ? review.request.draft->ignoredPaths : QStringList();
    }

    const ToolEnvironment &tools = m_lead.agent.tools;
    const bool needsReview = tools.hooks.guardsTool(u"Edit"_s) || tools.hooks.guardsTool(u"Write"_s);
    const WriteVerdict verdict = m_lead.workspace.place() == Place::Draft
        ? WriteVerdict()
        : WriteVerdict::of(request, tools.policy, needsReview);
    if (m_isStopped)
        finish({Outcome::Kind::Kept});
    else if (verdict.strictest.outcome == Permission::Allow)
        write(
            {.approved = true, .hunks = selectEveryHunk(request.changes, true), .reviewed = request.changes});
    else if (verdict.strictest.outcome == Permission::Ask && tools.policy.mayAsk())
        ask();
    else
        finish({Outcome::Kind::Kept,
                u"The user's rules or the mode do not allow these writes: "_s
                    + abridged(verdict.rules.join(u", "), maxListLength) + u'.'});
}

void Merge::ask()
{
    const ToolEnvironment &tools = m_lead.agent.tools;
    const Approvals::Pending question = tools.approvals.ask(m_review.request, m_order.label);
    m_questionId = question.id;
    m_watch = makeChild<ReviewWatch>(this, m_review.request, m_lead.workspace, tools.pool, nullptr);
    connect(m_watch.get(), &ReviewWatch::revised, this,
            std::bind_front(&Approvals::revise, &tools.approvals, question.id));
    whenFinished(question.decision, this, [this](const Decision &decision) {
        m_watch.reset();
        if (m_isStopped) {
            finish({Outcome::Kind::Kept});
        } else if (decision.approved) {
            write(decision);
        } else if (const QString note = EditReport(m_review.request.changes, decision,
                                                   m_review.request.changes, m_lead.workspace.root())
                                            .userNote();
                   note.isEmpty()) {
            finish({Outcome::Kind::Rejected,
                    u"The user has rejected all of the changes. Do not make them another way."_s});
        } else {
            finish({Outcome::Kind::SentBack,
                    u"The user has reviewed your changes, which are still only in your draft, and says:\n"_s
                        + note,
                    m_order.sources.first().name});
        }
    });
}

void Merge::write(const Decision &decision)
{
    const auto conclude = [this, decision](const Result<ChangeSet> &written,
                                           ChangeRecorder &) -> Result<Outcome> {
        if (!written)
            return fail(written);
        if (const Draft *draft = m_lead.workspace.draft()) {
            HunkAuthors authors(draft->layers().folder);
            for (const auto &[name, changes] : std::as_const(m_changesBySource).asKeyValueRange())
                authors.record(name, changes);
        }
        return describe(decision, *written);
    };
    const auto written = chainFuture(m_order.prepareWrite(), this, [this, decision, conclude](bool) {
        return m_lead.agent.tools.writer.write(
            {.changes = decision.reviewed, .hunks = decision.hunks, .folders = m_review.folders},
            m_lead.workspace, conclude);
    });
    whenFinished(written, this, [this](const Result<Outcome> &outcome) {
        if (outcome)
            finish(*outcome);
        else if (outcome.error().kind == ErrorKind::Conflict)
            finish(
                {Outcome::Kind::SentBack,
                 u"None of your changes has been merged yet, because they do not fit the lead's files as those are now. %1\nWork around that if need be, and end your turn with your whole report."_s
                     .arg(outcome.error().message),
                 m_order.sources.value(0).name});
        else
            finish({Outcome::Kind::Kept, outcome.error().message});
    });
}

Merge::Outcome Merge::describe(const Decision &decision, const ChangeSet &written) const
{
    const QString root = m_lead.workspace.root();
    const EditReport report(m_review.request.changes, decision, written, root);
    QStringList paths;
    std::ranges::transform(written, std::back_inserter(paths), &FileChange::path);
    QStringList lines{paths.isEmpty()
                          ? u"No file has changed."_s
                          : u"Your files now have these changed: %1."_s.arg(pathList(paths, root))};
    if (!m_ignoredPaths.isEmpty())
        lines.append(
            u"What commands did to ignored paths was left out: %1."_s.arg(pathList(m_ignoredPaths, root)));
    lines += report.corrections(m_review.request.protectedPaths);
    if (const QString note = report.userNote(); !note.isEmpty())
        lines.append(u"The user's note: "_s + note);
    return {Outcome::Kind::Merged, lines.join(u'\n')};
}

void Merge::finish(const Outcome &outcome)
{
    m_lock.reset();
    m_outcome.resolve(outcome);
}

} // namespace systole
