#include "core/commands/SkillImprover.h"

#include "core/base/Text.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxSkillBytes = 32 << 10;
constexpr qsizetype maxRemarkLength = 3000;

/// Returns nullopt unless the answer has edits, and each of them matches exactly once.
std::optional<TextFile> withEditsOf(const QString &answer, const TextFile &file)
{
    const QString braced = answer.left(answer.lastIndexOf(u'}') + 1).mid(answer.indexOf(u'{'));
    QByteArray content = file.content();
    const bool usesCrLf = content.contains("\r\n");
    const auto bytesOf = [usesCrLf](const QJsonValue &text) {
        return text.toString().toUtf8().replace("\r\n", "\n").replace('\n', usesCrLf ? "\r\n" : "\n");
    };
    for (const QJsonValue edit : QJsonDocument::fromJson(braced.toUtf8())[u"edits"].toArray()) {
        const QByteArray former = bytesOf(edit[u"old_string"]);
        if (former.isEmpty() || content.count(former) != 1 || !edit[u"new_string"].isString())
            return std::nullopt;
        content.replace(former, bytesOf(edit[u"new_string"]));
    }
    return content == file.content() ? std::nullopt : std::optional(file.withContent(content));
}

} // namespace

SkillImprover::SkillImprover(const Parts &parts)
    : m_parts(parts)
{
}

void SkillImprover::noteUse(const Skill &skill)
{
    // A plugin's skill, whose name has a colon, is replaced whenever the plugin is updated.
    if (!skill.name.contains(u':'))
        m_skillOfTurn = skill;
}

void SkillImprover::observe(const EventData &event)
{
    if (const auto *recorded = std::get_if<MessageRecorded>(&event)) {
        noteMessage(*recorded->message);
    } else if (std::holds_alternative<TurnStarted>(event)) {
        m_isInTurn = true;
        // The turn's own questions would have to queue behind this one.
        m_parts.tools.approvals.withdraw(std::exchange(m_questionId, {}));
    } else if (std::holds_alternative<TurnEnded>(event)) {
        m_isInTurn = false;
        askModel();
        m_skillBefore = std::exchange(m_skillOfTurn, std::nullopt);
        m_answerBefore = m_answer.text;
        offer();
    }
}

void SkillImprover::noteMessage(const Message &message)
{
    m_answer.add(message);
    const QString remark = message.author == Author::User && m_skillBefore ? message.text()
        : m_skillBefore || m_skillOfTurn                                   ? message.report.userNote
                                                                           : QString();
    if (!isBlank(remark))
        m_remarks.append(abridged(remark, maxRemarkLength));
}

void SkillImprover::askModel()
{
    const QStringList remarks = std::exchange(m_remarks, {});
    const std::optional<Skill> skill = m_skillBefore ? m_skillBefore : m_skillOfTurn;
    if (remarks.isEmpty() || m_proposal || !m_parts.tools.policy.mayAsk()
        || !m_parts.model.isOn(QuerySource::Skill))
        return;
    const auto file = m_parts.project.readText(skill->path).value_or(std::nullopt);
    if (!file || file->content().size() > maxSkillBytes)
        return;
    const QString record = SmallModel::tagged(u"skill", QString::fromUtf8(file->content()))
        + SmallModel::tagged(u"answer",
                             abridged(m_skillBefore ? m_answerBefore : m_answer.text, maxRemarkLength))
        + SmallModel::tagged(u"developer", remarks.join(u"\n\n"));
    m_parts.model.ask(QuerySource::Skill, u"side-skill"_s, record,
                      [this, skill, file](const QString &answer) {
                          if (const auto edited = withEditsOf(answer, *file); edited && !m_proposal) {
                              m_proposal = {skill->name, FileChange(skill->path, file, *edited)};
                              offer();
                          }
                      });
}

void SkillImprover::offer()
{
    if (!m_proposal || m_isInTurn || !m_questionId.isEmpty())
        return;
    const Approvals::Pending question = m_parts.tools.approvals.ask(
        ReviewRequest{.changes = {m_proposal->second}},
        tr("The skill “%1” could learn from your correction").arg(m_proposal->first));
    m_questionId = question.id;
    whenFinished(question.decision, this, [this, id = question.id](const Decision &decision) {
        if (id != m_questionId)
            return; // It was withdrawn, and comes again after the turn.
        m_questionId.clear();
        m_proposal.reset();
        if (decision.approved)
            apply(decision);
    });
}

void SkillImprover::apply(const Decision &decision)
{
    const auto written = m_parts.tools.writer.write(
        {.changes = decision.reviewed, .hunks = decision.hunks}, m_parts.project,
        [](const Result<ChangeSet> &changes, ChangeRecorder &) { return changes; });
    whenFinished(written, this, [this](const Result<ChangeSet> &changes) {
        if (!changes)
            emit warned(tr("The skill was not changed. %1").arg(changes.error().message));
    });
}

} // namespace systole
