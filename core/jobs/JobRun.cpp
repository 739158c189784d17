#include "core/jobs/JobRun.h"

#include "core/base/Resources.h"
#include "core/base/Text.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Phase = JobState::Phase;

constexpr qsizetype maxReasonLength = 300;

QString firstLineIn(const QString &text)
{
    static const QRegularExpression markup(uR"(\A[#\s]+|\*\*|[\p{Cc}\p{Cf}])"_s);
    return abridged(text.trimmed().section(u'\n', 0, 0).remove(markup), maxReasonLength);
}

} // namespace

JobRun::JobRun(const Setup &setup, std::unique_ptr<SessionConnection> session, QObject *parent)
    : QObject(parent)
    , m_setup(setup)
    , m_session(std::move(session))
    , m_state{.sessionId = m_session->sessionId(), .earlierDrafts = setup.earlierDrafts}
{
    m_writer.setMaxThreadCount(1);
    connect(m_session.get(), &SessionConnection::eventEmitted, this, &JobRun::handle);
    store(Phase::Working, tr("Starting"));
    submit(setup.prompt + u"\n\n"_s + promptText(u"job"_s));
}

JobRun::~JobRun()
{
    if (m_state.phase == Phase::Working)
        store(Phase::Failed, tr("Systole ended while the job ran."));
}

void JobRun::stop()
{
    m_isStopped = true;
    m_session->send(request::Stop());
    m_session->send(request::StopReviewWork{request::StopReviewWork::Work::Check});
}

void JobRun::handle(const Event &event)
{
    if (const auto *recorded = event.as<MessageRecorded>();
        recorded && recorded->message->author == Author::Model) {
        m_answer.add(*recorded->message);
        const QList<ToolCall> calls = recorded->message->toolCalls();
        store(Phase::Working,
              isBlank(m_answer.text) && !calls.isEmpty() ? tr("Using %1").arg(calls.first().name)
                                                         : m_answer.text);
    } else if (const auto *usage = event.as<UsageChanged>()) {
        m_state.dollars = usage->usageTotals.total().dollars;
    } else if (const auto *denied = event.as<PermissionDenied>()) {
        m_deniedRules += denied->rules.isEmpty() ? QStringList{denied->call.name} : denied->rules;
        m_deniedRules.removeDuplicates();
    } else if (const auto *team = event.as<TeamChanged>()) {
        m_team = team->members;
    } else if (const auto *warning = event.as<Warning>()) {
        emit warned(warning->text);
    } else if (const auto *command = event.as<CommandAnswered>()) {
        conclude(Phase::Failed, command->text);
    } else if (const auto *ended = event.as<TurnEnded>()) {
        afterTurn(ended->turnResult);
    }
}

void JobRun::submit(const QString &text)
{
    whenFinished(m_session->send(request::Submit{{text}}), this, [this](const Result<Submitted> &submitted) {
        if (!submitted)
            conclude(Phase::Failed, submitted.error().message);
        else if (submitted->dialog || submitted->otherSession)
            conclude(Phase::Failed, tr("That command is for the window."));
    });
}

void JobRun::afterTurn(const TurnResult &result)
{
    const QString line = firstLineIn(m_answer.text);
    const QString explanation = line.section(u':', 1).trimmed();
    if (m_isStopped) {
        conclude(Phase::Failed, tr("It was stopped."));
    } else if (!result.isSuccess()) {
        conclude(Phase::Failed, result.explanation().simplified());
    } else if (line.startsWith(u"NEEDS INPUT:")) {
        conclude(Phase::NeedsInput, explanation);
    } else if (line.startsWith(u"FAILED:")) {
        conclude(Phase::Failed, explanation);
    } else if (const auto failed =
                   std::ranges::find(m_team, TeammateStatus::State::Failed, &TeammateStatus::state);
               failed != m_team.end()) {
        conclude(Phase::Failed, tr("The teammate %1 could not finish. %2").arg(failed->name, failed->detail));
    } else if (m_setup.checkCommand.isEmpty()) {
        conclude(Phase::Done, line);
    } else {
        store(Phase::Working, tr("Checking: %1").arg(m_setup.checkCommand));
        whenFinished(m_session->send(request::CheckWorkspace{m_setup.checkCommand}), this,
                     std::bind_front(&JobRun::afterCheck, this));
    }
}

void JobRun::afterCheck(const Result<CheckResult> &check)
{
    if (!check)
        conclude(Phase::Failed, check.error().message);
    else if (check->exitCode == 0)
        conclude(Phase::Done, m_answer.text);
    else if (m_isStopped || std::exchange(m_hasRetried, true))
        conclude(Phase::Failed,
                 tr("The check ended with exit code %1: %2")
                     .arg(QString::number(check->exitCode), m_setup.checkCommand));
    else // The output is an attachment, because an "@" in a prompt's own text would attach a file.
        m_session->send(
            request::Submit{{u"The job's check fails. Fix the cause, if it is part of this job."_s,
                             {{u"check.txt"_s, Text{check->report}}}}});
}

void JobRun::conclude(Phase phase, const QString &reason)
{
    m_session->disconnect(this);
    whenFinished(
        m_session->send(request::ReviewDraft()), this,
        [this, phase, reason](const Result<ApprovalRequest> &review) {
            m_state.files = review ? std::get<ReviewRequest>(review->subject).changes.size() : 0;
            const bool wasHeldUp =
                phase == Phase::Done && review && m_state.files == 0 && !m_deniedRules.isEmpty();
            connect(m_session.get(), &SessionConnection::closed, this, [=, this] {
                const auto stored = wasHeldUp
                    ? store(Phase::NeedsInput,
                            tr("It changed nothing, and was not allowed: %1").arg(m_deniedRules.join(u", ")))
                    : review ? store(phase, reason)
                             : store(Phase::Failed, review.error().message);
                whenFinished(stored, this, [this](const Result<void> &written) {
                    if (!written)
                        emit warned(written.error().message);
                    m_setup.lock.reset();
                    m_outcome.resolve(m_state);
                });
            });
            m_session->send(request::Close{u"other"_s});
        });
}

QFuture<Result<void>> JobRun::store(Phase phase, const QString &reason)
{
    m_state.phase = phase;
    m_state.reason = firstLineIn(reason);
    m_state.updated = QDateTime::currentDateTime();
    return QtConcurrent::run(&m_writer, &JobStateFile::write, m_setup.file, m_state);
}

} // namespace systole
