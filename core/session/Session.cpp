#include "core/session/Session.h"

#include "core/base/Resources.h"
#include "core/session/Replay.h"
#include "core/session/Reports.h"
#include "core/workspace/GitState.h"
#include "core/workspace/UndoJournal.h"

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

QString pathIn(const SessionSetup &setup, const QString &name)
{
    return setup.locations.sessionFolder(setup.plan.id) + u'/' + name;
}

QString outputFolder(const SessionSetup &setup)
{
    return pathIn(setup, u"output"_s);
}

QString environmentFile(const SessionSetup &setup)
{
    return pathIn(setup, u"environment.sh"_s);
}

} // namespace

Session::Session(const SessionSetup &setup)
    : m_setup(setup)
    , m_settings(setup.plan.project.settings)
    , m_policy(setup.plan.project.policy)
    , m_registry(ToolRegistry::builtIn())
    , m_workspace(setup.makeWorkspace())
    , m_model(setup.makeModelClient(m_clock))
    , m_transcript(std::move(*setup.plan.file), m_clock, newId)
    , m_shell(m_workspace->root(), outputFolder(setup), environmentFile(setup))
    , m_hooks(setup.plan.project.hooks, {setup.plan.id, m_transcript.path(), environmentFile(setup)},
              *m_workspace, m_shell, m_policy)
    , m_briefer(tools())
    , m_aside(sideParts())
    , m_compactor(sideParts(), tools())
    , m_loop(m_transcript,
             {.model = *m_model,
              .compactor = m_compactor,
              .clock = m_clock,
              .tools = tools(),
              .outputFolder = outputFolder(setup),
              .newId = newId,
              .brief = [this] { return m_briefer.brief(); },
              .gatherNews = [this] { return m_briefer.gatherNews(); }})
{
    m_policy.canAsk = setup.interactive;
    m_policy.readableFolders.append(m_workspace->resolve(outputFolder(setup)).value_or(outputFolder(setup)));
    m_pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    connect(&m_loop, &QueryLoop::reported, this, &Session::report);
    connect(&m_aside, &Aside::reported, this, &Session::report);
    connect(&m_hooks, &HookRunner::started, this, &Session::report);
    connect(&m_hooks, &HookRunner::finished, this, [this](const HookFinished &hook) {
        report(hook);
        for (const QString &message : hook.messages)
            report(Warning{message});
    });
    connect(&m_coalescer, &DeltaCoalescer::released, this, &Session::happened);
}

Session::~Session()
{
    QFile::remove(environmentFile(m_setup));
    QDir().rmdir(m_setup.locations.sessionFolder(m_setup.plan.id)); // Only if nothing was ever recorded.
}

void Session::open()
{
    using enum SessionChoice::Kind;
    const SessionChoice::Kind kind = m_setup.plan.kind;
    if (kind == Stored)
        reportHistory();
    for (const QString &warning :
         m_settings.warnings + UndoJournal::recover(m_setup.locations.undoJournals()))
        report(Warning{warning});
    reportBranch();
    QFile::remove(environmentFile(m_setup));
    m_briefer.start(kind == Stored           ? u"resume"_s
                        : kind == AfterClear ? u"clear"_s
                                             : u"startup"_s,
                    kind != Stored);
}

QFuture<HookOutcome> Session::close(const QString &reason)
{
    stop();
    return m_hooks.close(reason);
}

void Session::stop()
{
    m_briefer.stopHooks();
    m_aside.stop();
    m_loop.stop();
}

void Session::retryNow()
{
    m_aside.retryNow();
    m_loop.retryNow();
}

void Session::submit(const QString &text, Delivery delivery)
{
    const auto command = SlashCommand::parse(text);
    if (!command)
        report(CommandAnswered{text, command.error().message, CommandAnswered::Kind::Error});
    else if (*command)
        screenAndRun(**command, text, delivery);
    else
        m_loop.submit(text, config(), delivery);
}

void Session::setModel(const QString &id)
{
    m_settings.model = id;
    m_loop.switchModel(modelWithSettings(id));
    report(ModelChanged{id});
}

void Session::raiseCapAndGoOn()
{
    const auto pause = checkSpending(m_transcript.spending().total(), {.model = config().model}, config());
    if (!pause || !pause->canGoOn || !m_loop.isIdle()) {
        report(Warning{tr("The spending cap is not in the way now.")});
        return;
    }
    m_settings.maxDollars =
        *m_transcript.spending().total().dollars + *m_setup.plan.project.settings.maxDollars;
    if (!m_loop.goOn(config()))
        report(Warning{tr("The cap is now $%1.").arg(*m_settings.maxDollars, 0, 'f', 2)});
}

ToolEnvironment Session::tools()
{
    return {m_registry, *m_workspace, m_shell, m_seenFiles, m_policy, m_hooks, m_pool, m_clock};
}

SideRequest::Parts Session::sideParts()
{
    return {*m_model, m_clock, m_transcript};
}

ModelInfo Session::modelWithSettings(const QString &id) const
{
    ModelInfo model = modelInfo(id);
    model.contextWindow = m_settings.contextWindow.value_or(model.contextWindow);
    return model;
}

QueryConfig Session::config() const
{
    return {.model = modelWithSettings(m_settings.model),
            .fallbackModel = m_settings.fallbackModel.isEmpty()
                ? std::nullopt
                : std::optional(modelWithSettings(m_settings.fallbackModel)),
            .effort = m_settings.effort,
            .maxTurns = m_settings.maxTurns,
            .maxDollars = m_settings.maxDollars,
            .taskBudget = m_settings.taskBudget,
            .maxRetries = m_settings.maxRetries,
            .autoCompact = m_settings.autoCompact,
            .cacheLifetime = m_setup.interactive ? CacheLifetime::Long : CacheLifetime::Short};
}

/// Words that go to the model pass the same hooks as a prompt.
void Session::screenAndRun(const SlashCommand &command, const QString &text, Delivery delivery)
{
    const bool reachesModel =
        command.kind == SlashCommand::Kind::Aside || command.kind == SlashCommand::Kind::Compact;
    if (!reachesModel || command.argument.isEmpty() || !m_hooks.has(HookEvent::UserPromptSubmit)) {
        runCommand(command, text, delivery);
        return;
    }
    whenFinished(m_hooks.run(HookCall::promptSubmit(text)), this, [=, this](const HookOutcome &hooks) {
        if (const auto refusal = Inbox::refusalBy(hooks))
            report(CommandAnswered{text, refusal->detail, CommandAnswered::Kind::Error});
        else
            runCommand(command, text, delivery);
    });
}

void Session::runCommand(const SlashCommand &command, const QString &text, Delivery delivery)
{
    const auto answer = [&](const QString &output) { report(CommandAnswered{text, output}); };
    const Projection &projection = m_transcript.projection();
    const ModelInfo model = modelWithSettings(m_settings.model);
    if (!m_loop.isIdle()
        && (command.kind == SlashCommand::Kind::Compact || command.kind == SlashCommand::Kind::Clear)) {
        report(CommandAnswered{text, tr("The model is working. Stop it first, or wait."),
                               CommandAnswered::Kind::Error});
        return;
    }
    switch (command.kind) {
    case SlashCommand::Kind::Compact:
        m_loop.compact(command.argument, config());
        break;
    case SlashCommand::Kind::Clear:
    case SlashCommand::Kind::Resume:
        report(OtherSessionWanted{command.kind == SlashCommand::Kind::Clear, command.argument});
        break;
    case SlashCommand::Kind::Model:
        if (!command.argument.isEmpty())
            setModel(resolveModelName(command.argument));
        answer(command.argument.isEmpty() ? modelReport(model.id)
                                          : tr("The model is now %1.").arg(modelInfo(m_settings.model).name));
        break;
    case SlashCommand::Kind::Cost:
        answer(costReport(m_transcript.spending(), m_settings.maxDollars));
        break;
    case SlashCommand::Kind::Context:
        answer(contextReport(projection, limitsFor(model, projection), m_settings.autoCompact));
        break;
    case SlashCommand::Kind::Init:
        m_loop.submit(QString(promptText(u"init"_s) + u"\n\n"_s + command.argument).trimmed(), config(),
                      delivery);
        break;
    case SlashCommand::Kind::Aside:
        askAside(command.argument, text);
        break;
    case SlashCommand::Kind::Help:
        answer(SlashCommand::helpText());
        break;
    }
}

void Session::askAside(const QString &question, const QString &text)
{
    // The model whose thinking is in the history, and whose cache is warm.
    const QString bound = m_transcript.projection().boundModel();
    const ModelInfo model = modelWithSettings(bound.isEmpty() ? m_settings.model : bound);
    if (const auto overCap = checkSpending(m_transcript.spending().total(), {.model = model}, config()))
        report(CommandAnswered{text, overCap->explanation(), CommandAnswered::Kind::Error});
    else
        m_aside.ask(question, text, m_loop.request(config(), model), m_settings.maxRetries);
}

void Session::reportHistory()
{
    if (m_setup.interactive)
        report(HistoryLoaded{
            std::make_shared<const QList<Event>>(replay(m_transcript.records(), m_registry, *m_workspace))});
    QStringList damaged;
    for (const int line : m_transcript.noteDamage())
        damaged.append(QString::number(line));
    if (!damaged.isEmpty())
        report(Warning{tr("Damaged lines were left out of %1: %2. The rest of the session is whole.")
                           .arg(m_transcript.path(), damaged.mid(0, 20).join(u", "))});
    const Projection &projection = m_transcript.projection();
    report(SpendingChanged{m_transcript.spending()});
    report(ContextMeasured{projection.tokens(),
                           int(limitsFor(modelWithSettings(m_settings.model), projection).window)});
}

void Session::reportBranch()
{
    if (!m_setup.interactive)
        return;
    whenFinished(QtConcurrent::run(&m_pool, readGitState, m_workspace->root()), this,
                 [this](const std::optional<GitState> &git) {
                     report(BranchChanged{git ? std::optional(git->branch) : std::nullopt});
                 });
}

void Session::report(const EventData &data)
{
    if (std::holds_alternative<RawEvent>(data) && !m_setup.reportRawEvents)
        return;
    m_coalescer.add({m_clock.now(), data});
    if (std::holds_alternative<TurnEnded>(data))
        reportBranch();
}

} // namespace systole
