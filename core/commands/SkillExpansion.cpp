#include "core/commands/SkillExpansion.h"

#include "core/base/Text.h"

#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int commandTimeoutMs = 120'000;
constexpr qsizetype maxOutputLength = 30'000;

QString leftToModel(const QString &command)
{
    return u"[The output of this command belongs here. It has not run; run it if you need it: %1]"_s.arg(
        command);
}

} // namespace

QFuture<Result<QString>> SkillExpansion::start(const Skill &skill, const QString &arguments, Trust trust,
                                               const ToolEnvironment &tools, const std::stop_token &stop,
                                               QObject *owner)
{
    auto *expansion = new SkillExpansion(skill, trust, tools, stop, owner);
    expansion->m_pieces = skill.expand(arguments, tools.workspace.root());
    expansion->next();
    return expansion->m_promise.future();
}

SkillExpansion::SkillExpansion(const Skill &skill, Trust trust, const ToolEnvironment &tools,
                               const std::stop_token &stop, QObject *owner)
    : QObject(owner)
    , m_sessionPolicy(tools.policy)
    , m_allowedTools(tools.policy.managedRulesOnly ? QStringList() : skill.allowedTools)
    , m_tools(tools.derived(tools.registry, tools.seenFiles, m_policy))
    , m_trust(trust)
    , m_stop(stop)
    , m_stopping(stop, [this] {
        if (m_executor)
            m_executor->stop();
    })
{
    if (!skill.folder.isEmpty())
        m_text = u"The skill's own files are in %1.\n\n"_s.arg(skill.folder);
}

void SkillExpansion::next()
{
    const auto hookStop = m_executor ? m_executor->hookStop() : std::nullopt;
    while (!m_pieces.isEmpty() && !hookStop) {
        const Skill::Piece piece = m_pieces.takeFirst();
        if (piece.isCommand && m_trust != Trust::None && !piece.isTainted && !m_stop.stop_requested()) {
            // run() copies the policy, so a switch of permission mode has to finish first.
            m_tools.activity.runWhenAllowed(Activity::Work::ToolCalls, this, [this, piece] { run(piece); });
            return;
        }
        m_text += piece.isCommand ? leftToModel(piece.text) : piece.text;
    }
    m_promise.resolve(hookStop ? fail(ErrorKind::Cancelled, *hookStop) : Result<QString>(m_text));
    deleteLater();
}

void SkillExpansion::run(const Skill::Piece &piece)
{
    const QString command = piece.text;
    m_policy = m_sessionPolicy.allowing(piece.hasArgument && m_trust == Trust::ForModel ? QStringList()
                                                                                        : m_allowedTools);
    m_policy.canAsk = false;
    m_executor = makeChild<StreamingToolExecutor>(this, m_tools);
    connect(m_executor.get(), &StreamingToolExecutor::yielded, this, [this, command](const Message &result) {
        const ToolOutcome outcome = result.report.outcome;
        m_text += outcome == ToolOutcome::Denied || outcome == ToolOutcome::Cancelled
            ? leftToModel(command)
            : abridged(result.result()->text.trimmed(), maxOutputLength);
    });
    connect(m_executor.get(), &StreamingToolExecutor::finished, this, &SkillExpansion::next,
            Qt::QueuedConnection);
    if (m_stop.stop_requested())
        m_executor->stop();
    m_executor->add({u"skill_"_s + QUuid::createUuid().toString(QUuid::Id128),
                     u"Bash"_s,
                     {{u"command"_s, command}, {u"timeout"_s, commandTimeoutMs}}});
    m_executor->completeResponse();
}

} // namespace systole
