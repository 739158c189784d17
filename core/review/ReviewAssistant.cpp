#include "core/review/ReviewAssistant.h"

#include "core/base/Paths.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/conversation/TokenEstimate.h"
#include "core/permissions/PermissionChain.h"
#include "core/protocol/ReviewRules.h"
#include "core/review/ModelReports.h"
#include "core/review/NumberedDiff.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ChangeSet withRewrites(const ReviewRequest &review)
{
    ChangeSet shown;
    for (qsizetype file = 0; file < review.changes.size(); ++file)
        shown.append(withRewritesOf(review.changes[file], review.progress.hunks.value(file)));
    return shown;
}

AgentDefinition reviewerDefinition()
{
    QList<Rule> tools;
    for (const QString &name : {u"Read"_s, u"Grep"_s, u"Glob"_s})
        tools.append(*Rule::parse({name}, RuleEffect::Allow, {}));
    return {.name = u"reviewer"_s, .instructions = promptText(u"reviewer"_s), .tools = tools};
}

QString withoutFence(QString text)
{
    static const QRegularExpression fence(uR"(\A\s*```\w*\n|\n```\s*\z)"_s);
    return text.remove(fence).trimmed();
}

} // namespace

ReviewAssistant::ReviewAssistant(Parts parts)
    : m_parts(std::move(parts))
{
}

QFuture<Result<void>> ReviewAssistant::explain(const QString &reviewId, int file, int hunk)
{
    const ToolEnvironment &tools = m_parts.agent.tools;
    const auto review = tools.approvals.reviewWithId(reviewId);
    if (!review)
        return readyFuture<Result<void>>(fail(review));
    const FileChange change = withRewritesOf(review->changes.value(file), review->progress.hunks.value(file));
    const Hunk lines = change.hunks().value(hunk);
    if (lines == Hunk())
        return readyFuture<Result<void>>(
            fail(ErrorKind::InvalidInput, tr("This hunk has no lines to explain.")));
    const auto rename = std::ranges::find(review->renames, file, &Rename::to);
    const bool isRenamed = rename != review->renames.end();
    if (isHiddenFromSearch(tools.policy, change.path()))
        return readyFuture<Result<void>>(
            fail(ErrorKind::Unavailable, tr("This file is private, so the model does not get it.")));

    const QString diff = isRenamed
        ? numberedDiff({review->changes[rename->from], change}, {{0, 1}}, tools.policy, roomForDiff())
        : abridged(numberedDiff(displayPath(change.path(), tools.workspace.root()), change, {lines}),
                   roomForDiff());
    const Side side = lines.after.count > 0 ? Side::After : Side::Before;
    const LineRange place =
        isRenamed ? LineRange{rename->change.hunks().value(0).after.start, 1} : lines.on(side);
    return mapFuture(
        ask(promptText(u"explain-hunk"_s).arg(escapeTags(diff)), &tools.approvals.recordFor(*review)), this,
        [=, this](const Result<QString> &answer) -> Result<void> {
            if (!answer)
                return fail(answer);
            LineComment comment = newComment(file, change, side, place);
            comment.remarks = {{Remark::Author::Model, answer->trimmed()}};
            return m_parts.agent.tools.approvals.addComments(*review, {comment});
        });
}

QFuture<Result<ModelReviewResult>> ReviewAssistant::findFaults(const QString &reviewId)
{
    const ToolEnvironment &tools = m_parts.agent.tools;
    const auto review = tools.approvals.reviewWithId(reviewId);
    const auto mayAsk = review ? m_parts.conversation() : fail(review);
    if (!mayAsk)
        return readyFuture<Result<ModelReviewResult>>(fail(mayAsk));
    if (m_reviewer)
        return readyFuture<Result<ModelReviewResult>>(
            fail(ErrorKind::Conflict, tr("A model is reviewing already. Its findings will appear here.")));

    const ChangeSet shown = withRewrites(*review);
    QString where = review->draft || review->git
        ? u"The files that you read have these changes."_s
        : u"The files that you read do not have these changes yet."_s;
    if (review->draft
        && !std::ranges::equal(shown, review->changes, &FileState::matches, &FileChange::after,
                               &FileChange::after))
        where +=
            u" The user has rewritten some hunks, and only the diff has their version, which is the one that counts."_s;
    const SubagentTask task{
        .description = tr("Review the changes"),
        .prompt = u"Review this diff. %1\n\n%2"_s.arg(
            where, escapeTags(numberedDiff(shown, review->renames, tools.policy, roomForDiff())))};
    // A question of the reviewer's would wait behind the very review that it works for.
    m_reviewerPolicy = tools.policy;
    m_reviewersRecord = &tools.approvals.recordFor(*review);
    m_reviewerPolicy.canAsk = false;
    const Subagent::Parts &session = m_parts.agent;
    m_reviewer = makeChild<Subagent>(
        this,
        Subagent::Parts{session.sessionFolder, session.makeModelClient,
                        tools.derived(tools.registry, tools.seenFiles, m_reviewerPolicy), session.transcript,
                        session.instructions, session.skills, session.outputFolder},
        reviewerDefinition(), task, QString());

    const Promise<Result<ModelReviewResult>> promise;
    connect(m_reviewer.get(), &Subagent::finished, this, [=, this](const ToolOutput &report) {
        m_reviewer.reset();
        promise.resolve(store(*review, shown, report));
    });
    m_reviewer->start(m_parts.config());
    return promise.future();
}

Result<ModelReviewResult> ReviewAssistant::store(const ReviewRequest &review, const ChangeSet &shown,
                                                 const ToolOutput &report) const
{
    if (report.report.outcome != ToolOutcome::Succeeded)
        return fail(report.report.outcome == ToolOutcome::Cancelled ? ErrorKind::Cancelled
                                                                    : ErrorKind::Unavailable,
                    report.text);
    const ToolEnvironment &tools = m_parts.agent.tools;
    const Findings findings = findingsIn(report.text, shown, tools.workspace.root());
    if (const auto stored = tools.approvals.addComments(review, findings.comments); !stored)
        return fail(stored);
    return ModelReviewResult{int(findings.comments.size()), findings.remainder};
}

QFuture<Result<QString>> ReviewAssistant::writeCommitMessage(const ChangeSet &changes,
                                                             const QStringList &examples)
{
    const QString diff =
        numberedDiff(changes, findRenames(changes), m_parts.agent.tools.policy, roomForDiff() / 4);
    return mapFuture(
        ask(promptText(u"commit-message"_s).arg(escapeTags(examples.join(u"\n---\n")), escapeTags(diff)),
            nullptr),
        this, [](const Result<QString> &answer) { return answer ? withoutFence(*answer) : answer; });
}

void ReviewAssistant::observe(const Message &message)
{
    if (const auto answers =
            message.author == Author::Model ? answersIn(message.text()) : QMap<int, QString>();
        !answers.isEmpty())
        m_parts.agent.tools.approvals.addAnswers(answers);
}

void ReviewAssistant::stopReviewer()
{
    if (m_reviewer)
        m_reviewer->stop();
}

void ReviewAssistant::stopWorkFor(const ReviewRecord &record)
{
    if (m_reviewersRecord == &record)
        stopReviewer();
    std::exchange(m_questions[&record], {}).request_stop();
}

void ReviewAssistant::stopAll()
{
    stopReviewer();
    for (auto &[record, questions] : std::exchange(m_questions, {}))
        questions.request_stop();
}

QFuture<Result<QString>> ReviewAssistant::ask(const QString &question, const ReviewRecord *record)
{
    auto conversation = m_parts.conversation();
    if (!conversation)
        return readyFuture<Result<QString>>(fail(conversation));
    // The user may review their working tree before they have sent any prompt.
    if (conversation->prefix.system.isEmpty())
        conversation->prefix.system = {u"You help a developer to review changes to their project."_s};

    const Promise<Result<QString>> promise;
    auto *request = new SideRequest(m_parts.side, *conversation, question, {m_parts.config().maxRetries});
    request->setParent(this);
    const auto onStop = std::make_shared<std::stop_callback<std::function<void()>>>(
        m_questions[record].get_token(), [promise, request] {
            request->abort();
            request->deleteLater();
            promise.resolve(fail(ErrorKind::Cancelled, tr("Stopped.")));
        });
    connect(request, &SideRequest::finished, request,
            [promise, request, onStop](const SideRequest::Answer &answer) {
                request->deleteLater();
                promise.resolve(answer ? Result<QString>(*answer)
                                       : fail(ErrorKind::Unavailable, answer.error().explanation()));
            });
    request->start();
    return promise.future();
}

qsizetype ReviewAssistant::roomForDiff() const
{
    return limitsFor(m_parts.config().model, m_parts.side.transcript.projection()).window * bytesPerToken / 4;
}

} // namespace systole
