#include "core/team/Attempts.h"

#include "core/base/Text.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

Attempts::Attempts(Team &team, const TurnRunner &turns)
    : m_team(team)
    , m_turns(turns)
{
}

Attempts::~Attempts()
{
    // A merge that is being written still uses its object.
    if (m_merge)
        m_team.lead().agent.tools.checkpoints.run([](ChangeRecorder &) {}).waitForFinished();
}

Result<void> Attempts::start(const request::StartAttempts &wanted)
{
    const Lead &lead = m_team.lead();
    if (wanted.models.size() < minAttempts || wanted.models.size() > maxAttempts
        || isBlank(wanted.prompt.text) || wanted.checkCommand.contains(QChar::Null))
        return fail(ErrorKind::InvalidInput, tr("Attempts need a prompt, and two to four models."));
    if (!attempts().isEmpty())
        return fail(ErrorKind::Conflict, tr("Pick one of the earlier attempts first, or discard them."));
    for (const Result<void> &allowed : {checkLeadIsIdle(), m_team.checkMayStart()}) {
        if (!allowed)
            return allowed;
    }
    QList<TeamMember> members;
    for (const ModelName &name : wanted.models) {
        const auto model = lead.modelNamed(name);
        if (!model)
            return fail(model);
        const QString number = QString::number(members.size() + 1);
        members.append({{.name = u"attempt-"_s + number,
                         .description = tr("Attempt %1 · %2").arg(number, model->name),
                         .attempt = AttemptResult{model->fullName(), wanted.checkCommand.trimmed()}}});
    }

    Transcript &transcript = lead.agent.transcript;
    QList<Message> history;
    for (const MessagePtr &message : transcript.projection().messages())
        history.append(*message);
    transcript.add({.author = Author::User, .blocks = {{Text{wanted.prompt.text}}}});
    transcript.add(
        noteToModel(u"The user has sent this request to separate attempts, not to you. Leave it to them."_s));
    transcript.sync();
    for (const TeamMember &member : std::as_const(members))
        m_team.add(member, history, wanted.prompt);
    return {};
}

QFuture<Result<ChangeSet>> Attempts::changesOf(const QString &name)
{
    const Lead &lead = m_team.lead();
    if (std::ranges::count(attempts(), name, [](const TeamMember &each) { return each.status.name; }) == 0)
        return readyFuture<Result<ChangeSet>>(fail(ErrorKind::NotFound, tr("That attempt is gone.")));
    return QtConcurrent::run(&lead.agent.tools.pool, changesOfDraft, lead.draftOf(name),
                             lead.agent.tools.policy);
}

QFuture<Result<void>> Attempts::take(const request::TakeAttempts &wanted)
{
    if (const auto allowed = checkMayTake(wanted); !allowed)
        return readyFuture(allowed);
    QList<Merge::Source> sources;
    for (const AttemptFiles &files : wanted.files)
        sources.append({files.name, files.paths});
    m_taking.emplace(m_team.lead().agent.tools.activity, Activity::Work::Teammate);
    m_merge = m_team.merge(sources, tr("The files that you have picked"));
    return mapFuture(m_merge->outcome(), this, std::bind_front(&Attempts::conclude, this, wanted));
}

void Attempts::stop()
{
    if (m_merge)
        m_merge->stop();
}

QList<TeamMember> Attempts::attempts() const
{
    QList<TeamMember> members = m_team.state().members;
    members.removeIf([](const TeamMember &member) { return !member.status.attempt; });
    return members;
}

Result<void> Attempts::checkLeadIsIdle() const
{
    if (!m_turns.isIdle() || m_merge)
        return fail(ErrorKind::Conflict, tr("The model is working. Stop it first, or wait."));
    return {};
}

Result<void> Attempts::checkMayTake(const request::TakeAttempts &wanted) const
{
    QStringList names;
    for (const TeamMember &attempt : attempts()) {
        if (attempt.status.isBusy())
            return fail(ErrorKind::Conflict,
                        tr("Some attempts are still working. Stop them first, or wait."));
        names.append(attempt.status.name);
    }
    if (!wanted.conversation.isEmpty() && !names.contains(wanted.conversation))
        return fail(ErrorKind::NotFound, tr("That attempt is gone."));
    QStringList paths;
    for (const AttemptFiles &files : wanted.files) {
        paths += files.paths;
        if (!names.removeOne(files.name))
            return fail(ErrorKind::NotFound, tr("That attempt is gone."));
    }
    if (paths.removeDuplicates() > 0)
        return fail(ErrorKind::InvalidInput, tr("Each file can be taken from only one attempt."));
    const auto isIdle = checkLeadIsIdle();
    return isIdle ? m_team.lead().agent.tools.activity.checkMayStart(Activity::Work::Teammate) : isIdle;
}

Result<void> Attempts::conclude(const request::TakeAttempts &wanted, const Merge::Outcome &outcome)
{
    using enum Merge::Outcome::Kind;
    m_merge.reset();
    m_taking.reset();
    if (outcome.kind == SentBack) {
        m_team.post(leadName, outcome.source, {Team::tr("Sent back before the merge"), outcome.text});
        return fail(ErrorKind::Conflict,
                    tr("Nothing was taken. %1 has gone back to work, and was told this:").arg(outcome.source)
                        + u'\n' + outcome.text);
    }
    if (outcome.kind != Merged)
        return fail(ErrorKind::Cancelled,
                    tr("Nothing was taken, and the attempts are kept. %1")
                        .arg(outcome.kind == Kept ? outcome.text : QString())
                        .trimmed());

    // A prompt that was sent during the review has started a turn, between whose messages nothing may be put.
    const bool adopts = !wanted.conversation.isEmpty() && m_turns.isIdle();
    const QString note = wanted.files.isEmpty() && wanted.conversation.isEmpty()
        ? u"The user has discarded the attempts at their request."_s
        : adopts ? u"That was the attempt that the user has picked, and it now counts as your own work. "_s
            + outcome.text
                 : u"The user has taken files from the attempts at their request. "_s + outcome.text;
    for (const TeamMember &attempt : attempts()) {
        if (adopts && attempt.status.name == wanted.conversation)
            adoptConversation(attempt);

        m_team.remove(attempt.status.name);
    }
    m_team.noteForLead({{}, note});
    return {};
}

void Attempts::adoptConversation(const TeamMember &attempt)
{
    auto file = TranscriptFile::open(m_team.lead().transcriptOf(attempt.status.name));
    Transcript &transcript = m_team.lead().agent.transcript;
    bool hasPassedPrompt = false;
    {
        const QSignalBlocker silence(transcript);
        for (const Record &record :
             file ? lastBranch(file->takeRecords()).mid(attempt.inheritedRecords) : QList<Record>()) {
            const auto *message = record.as<MessagePtr>();
            // The lead has the prompt already, and reminders of its own.
            if (message && (*message)->topic.isEmpty() && (std::exchange(hasPassedPrompt, true)))
                transcript.add(**message);
        }
        // The attempt's thinking is bound to another prompt prefix.
        transcript.add(Boundary{Boundary::Cause::PrefixChanged});
    }
    transcript.sync();
    emit conversationAdopted();
}

} // namespace systole
