#include "core/session/SlashCommandHandler.h"

#include "core/base/Resources.h"
#include "core/commands/SlashCommandOutput.h"

using namespace Qt::StringLiterals;

namespace systole {

SlashCommandHandler::SlashCommandHandler(Parts parts)
    : m_parts(std::move(parts))
{
}

Submitted SlashCommandHandler::run(const SlashCommand &command, const QString &text, Delivery delivery)
{
    // /init is submitted as a prompt, and passes the hooks at that point.
    if (!command.reachesModel() || command.kind == SlashCommand::Kind::Init || command.argument.isEmpty()
        || !m_parts.hooks.has(HookEvent::UserPromptSubmit))
        return execute(command, text, delivery);

    const std::stop_token stop = m_stop.get_token();
    whenFinished(
        m_parts.hooks.run(HookCall::promptSubmit(text), stop), this, [=, this](const HookOutcome &hooks) {
            if (stop.stop_requested())
                emit eventEmitted(CommandAnswered{text, tr("Stopped."), CommandAnswered::Kind::Error});
            else if (const auto refusal = PromptQueue::refusalBy(hooks))
                emit eventEmitted(CommandAnswered{text, refusal->detail, CommandAnswered::Kind::Error});
            else
                execute(command, text, delivery);
        });
    return {};
}

Submitted SlashCommandHandler::execute(const SlashCommand &command, const QString &text, Delivery delivery)
{
    const auto answer = [&](const QString &output) { emit eventEmitted(CommandAnswered{text, output}); };
    // A rewind may have begun while the hooks ran.
    if ((!m_parts.loop.isIdle() || !m_parts.activity.checkMayStart(Activity::Work::Turn))
        && (command.kind == SlashCommand::Kind::Compact || command.kind == SlashCommand::Kind::Clear)) {
        emit eventEmitted(CommandAnswered{text, tr("The model is working. Stop it first, or wait."),
                                          CommandAnswered::Kind::Error});
        return {};
    }
    switch (command.kind) {
    case SlashCommand::Kind::Compact:
        m_parts.loop.compact(command.argument, m_parts.config());
        break;
    case SlashCommand::Kind::Clear:
    case SlashCommand::Kind::Resume:
        return {.otherSession =
                    OtherSessionWanted{command.kind == SlashCommand::Kind::Clear, command.argument}};
    case SlashCommand::Kind::Rewind:
        return {DialogWanted::Rewind};
    case SlashCommand::Kind::Permissions:
        return {DialogWanted::Permissions};
    case SlashCommand::Kind::Mcp:
        return {DialogWanted::Mcp};
    case SlashCommand::Kind::Config:
        return {DialogWanted::SetUp};
    case SlashCommand::Kind::Memory:
        return {DialogWanted::Memory};
    case SlashCommand::Kind::Model:
        if (!command.argument.isEmpty())
            m_parts.model.chooseByWords(command.argument);
        answer(command.argument.isEmpty() ? modelReport(m_parts.model.state())
                                          : modelChangedMessage(m_parts.model.current()));
        break;
    case SlashCommand::Kind::Cost:
        answer(costReport(m_parts.transcript.usageTotals(), m_parts.config().maxDollars));
        break;
    case SlashCommand::Kind::Context:
        answer(contextReport(m_parts.inspect()));
        break;
    case SlashCommand::Kind::Init:
        m_parts.loop.submit({QString(promptText(u"init"_s) + u"\n\n"_s + command.argument).trimmed()},
                            m_parts.config(), delivery);
        break;
    case SlashCommand::Kind::SideQuestion:
        askSideQuestion(command.argument, text);
        break;
    case SlashCommand::Kind::Help:
        answer(SlashCommand::helpText(m_parts.customCommands()));
        break;
    }
    return {};
}

void SlashCommandHandler::askSideQuestion(const QString &question, const QString &text)
{
    if (const auto conversation = m_parts.sideConversation())
        m_parts.sideQuestion.ask(question, text, *conversation, m_parts.config().maxRetries);
    else
        emit eventEmitted(CommandAnswered{text, conversation.error().message, CommandAnswered::Kind::Error});
}

} // namespace systole
