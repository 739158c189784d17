#include "core/session/SkillExpansion.h"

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

ToolEnvironment withPolicy(const ToolEnvironment &tools, const Policy &policy)
{
    return {tools.registry,    tools.workspace, tools.shell, tools.seenFiles, policy,     tools.confiner,
            tools.checkpoints, tools.launcher,  tools.hooks, tools.pool,      tools.clock};
}

} // namespace

QFuture<QString> SkillExpansion::start(const Skill &skill, const QString &arguments, bool isTrusted,
                                       const ToolEnvironment &tools, const std::stop_token &stop,
                                       QObject *owner)
{
    auto *expansion = new SkillExpansion(skill, isTrusted, tools, stop, owner);
    expansion->m_pieces = skill.with(arguments, tools.workspace.root());
    expansion->next();
    return expansion->m_promise.future();
}

SkillExpansion::SkillExpansion(const Skill &skill, bool isTrusted, const ToolEnvironment &tools,
                               const std::stop_token &stop, QObject *owner)
    : QObject(owner)
    , m_policy(tools.policy.managedRulesOnly ? tools.policy : tools.policy.allowing(skill.allowedTools))
    , m_tools(withPolicy(tools, m_policy))
    , m_isTrusted(isTrusted)
    , m_stop(stop)
    , m_stopping(stop, [this] {
        if (m_executor)
            m_executor->stop();
    })
{
    m_policy.canAsk = false;
    if (!skill.folder.isEmpty())
        m_text = u"The skill's own files are in %1.\n\n"_s.arg(skill.folder);
}

void SkillExpansion::next()
{
    while (!m_pieces.isEmpty()) {
        const Skill::Piece piece = m_pieces.takeFirst();
        if (piece.isCommand && m_isTrusted && !piece.isTainted && !m_stop.stop_requested()) {
            run(piece.text);
            return;
        }
        m_text += piece.isCommand ? leftToModel(piece.text) : piece.text;
    }
    m_promise.fulfil(m_text);
    deleteLater();
}

void SkillExpansion::run(const QString &command)
{
    m_executor = makeChild<StreamingToolExecutor>(this, m_tools);
    connect(m_executor.get(), &StreamingToolExecutor::yielded, this, [this, command](const Message &result) {
        const ToolOutcome outcome = result.report.outcome;
        m_text += outcome == ToolOutcome::Denied || outcome == ToolOutcome::Cancelled
            ? leftToModel(command)
            : abridged(result.result()->text.trimmed(), maxOutputLength);
    });
    connect(m_executor.get(), &StreamingToolExecutor::finished, this, &SkillExpansion::next,
            Qt::QueuedConnection);
    m_executor->add({u"skill_"_s + QUuid::createUuid().toString(QUuid::Id128),
                     u"Bash"_s,
                     {{u"command"_s, command}, {u"timeout"_s, commandTimeoutMs}}});
    m_executor->completeResponse();
}

} // namespace systole
