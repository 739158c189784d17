#include "core/session/SlashCommandHandler.h"

#include "core/base/Resources.h"
#include "core/commands/SlashCommandOutput.h"

using namespace Qt::StringLiterals;

namespace systole {

SlashCommandHandler::SlashCommandHandler(Parts parts)
    : m_parts(std::move(parts))
{
}

void SlashCommandHandler::screenAndRun(const SlashCommand &command, const QString &text, Delivery delivery)
{
    // /init becomes a prompt, and meets them as that.
    if (!command.reachesModel() || command.kind == SlashCommand::Kind::Init || command.argument.isEmpty()
        || !m_parts.hooks.has(HookEvent::UserPromptSubmit)) {
        run(command, text, delivery);
        return;
    }
    whenFinished(m_parts.hooks.run(HookCall::promptSubmit(text)), this, [=, this](const HookOutcome &hooks) {
        if (const auto refusal = PromptQueue::refusalBy(hooks))
            emit eventEmitted(CommandAnswered{text, refusal->detail, CommandAnswered::Kind::Error});
        else
            run(command, text, delivery);
    });
}

void SlashCommandHandler::run(const SlashCommand &command, const QString &text, Delivery delivery)
{
    const auto answer = [&](const QString &output) { emit eventEmitted(CommandAnswered{text, output}); };
    if (!m_parts.loop.isIdle()
        && (command.kind == SlashCommand::Kind::Compact || command.kind == SlashCommand::Kind::Clear)) {
        emit eventEmitted(CommandAnswered{text, tr("The model is working. Stop it first, or wait."),
                                          CommandAnswered::Kind::Error});
        return;
    }
    switch (command.kind) {
    case SlashCommand::Kind::Compact:
        m_parts.loop.compact(command.argument, m_parts.config());
        break;
    case SlashCommand::Kind::Clear:
    case SlashCommand::Kind::Resume:
        emit eventEmitted(OtherSessionWanted{command.kind == SlashCommand::Kind::Clear, command.argument});
        break;
    case SlashCommand::Kind::Rewind:
        emit eventEmitted(DialogWanted::Rewind);
        break;
    case SlashCommand::Kind::Permissions:
        emit eventEmitted(DialogWanted::Permissions);
        break;
    case SlashCommand::Kind::Mcp:
        emit eventEmitted(DialogWanted::Mcp);
        break;
    case SlashCommand::Kind::Memory:
        emit eventEmitted(DialogWanted::Memory);
        break;
    case SlashCommand::Kind::Model:
        if (!command.argument.isEmpty())
            m_parts.model.chooseByWords(command.argument);
        answer(command.argument.isEmpty() ? modelReport(m_parts.model.state())
                                          : choiceReport(m_parts.model.current()));
        break;
    case SlashCommand::Kind::Cost:
        answer(costReport(m_parts.transcript.spending(), m_parts.config().maxDollars));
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
}

void SlashCommandHandler::askSideQuestion(const QString &question, const QString &text)
{
    // The model whose thinking is in the history, and whose cache is warm.
    const ModelInfo &current = m_parts.model.current();
    const ModelName bound = m_parts.transcript.projection().boundModel().value_or(current.fullName());
    const bool isOther = bound.provider == current.provider.name && bound.id != current.id;
    const ModelInfo model = isOther ? modelOn(current.provider, bound.id) : current;
    if (const auto overCap =
            checkSpending(m_parts.transcript.spending().total(), {.model = model}, m_parts.config()))
        emit eventEmitted(CommandAnswered{text, overCap->explanation(), CommandAnswered::Kind::Error});
    else
        m_parts.sideQuestion.ask(question, text, m_parts.loop.request(m_parts.config(), model),
                                 m_parts.config().maxRetries);
}

} // namespace systole
