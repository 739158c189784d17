#include "core/session/Session.h"

#include "core/context/News.h"
#include "core/context/SystemPrompt.h"
#include "core/workspace/UndoJournal.h"

#include <QCoreApplication>
#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString outputFolder(const SessionSetup &setup)
{
    return setup.locations.sessionFolder(setup.id) + u"/output"_s;
}

Briefing firstBriefing(const WorkspaceView &workspace, const Policy &policy,
                       const QList<ToolDefinition> &tools)
{
    const SystemPrompt prompt = buildSystemPrompt(workspace, [&policy](const QString &path) {
        return judge(policy, {u"Read"_s, Action::Kind::Read, path, path}).outcome == Verdict::Outcome::Allow;
    });
    return {.prefix = Prefix{prompt.sections, tools}, .warnings = prompt.warnings};
}

} // namespace

Session::Session(const SessionSetup &setup)
    : m_setup(setup)
    , m_policy(setup.project.policy)
    , m_tools(ToolRegistry::builtIn())
    , m_workspace(setup.makeWorkspace())
    , m_model(setup.makeModelClient(m_clock))
    , m_shell(setup.project.root, outputFolder(setup))
    , m_loop(std::make_unique<QueryLoop>(m_transcript, makeDeps()))
{
    m_policy.canAsk = setup.interactive;
    m_policy.readableFolders.append(m_workspace->resolve(outputFolder(setup)).value_or(outputFolder(setup)));
    m_pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    connect(m_loop.get(), &QueryLoop::reported, this, &Session::report);
    connect(&m_coalescer, &DeltaCoalescer::released, this, &Session::happened);
}

Session::~Session()
{
    // The loop's responses are deleted later, but must go before the parts that they use.
    m_loop.reset();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    m_pool.waitForDone();
    QDir(m_setup.locations.sessionFolder(m_setup.id)).removeRecursively();
}

void Session::open()
{
    const QStringList recovered = UndoJournal::recover(m_setup.locations.undoJournals());
    for (const QString &warning : m_setup.project.settings.warnings + recovered)
        report(Warning{warning});
    reportBranch();
}

void Session::submit(const QString &prompt, Delivery delivery)
{
    m_loop->submit(prompt, currentConfig(), delivery);
}

QueryDeps Session::makeDeps()
{
    return {.model = *m_model,
            .clock = m_clock,
            .tools = {m_tools, *m_workspace, m_shell, m_seenFiles, m_policy, m_pool, m_clock},
            .newId = [] { return QUuid::createUuid().toString(QUuid::WithoutBraces); },
            .brief = [this](bool isFirst) { return brief(isFirst); },
            .gatherNews = [this] { return gatherNews(); }};
}

QueryConfig Session::currentConfig() const
{
    const Settings &settings = m_setup.project.settings;
    ModelInfo model = modelInfo(settings.model);
    model.contextWindow = settings.contextWindow.value_or(model.contextWindow);
    return {.model = model,
            .effort = settings.effort,
            .maxTurns = settings.maxTurns,
            .maxRetries = settings.maxRetries,
            .cacheLifetime = m_setup.interactive ? CacheLifetime::Long : CacheLifetime::Short};
}

QFuture<Briefing> Session::brief(bool isFirst)
{
    return QtConcurrent::run(
        &m_pool, [&workspace = *m_workspace, policy = m_policy, tools = m_tools.definitions(), isFirst] {
            Briefing briefing = isFirst ? firstBriefing(workspace, policy, tools) : Briefing();
            const auto git = readGitState(workspace.root());
            briefing.news.append(gitNews(git));
            if (git && isFirst)
                briefing.news.append(uncommittedNews(readGitChanges(workspace.root())));
            return briefing;
        });
}

QList<Message> Session::gatherNews()
{
    QList<Message> news{dateNews(QDate::currentDate()), modeNews(m_policy.mode, m_policy.canAsk)};
    for (const QString &ended : m_shell.takeNews())
        news.append(noteToModel(ended));
    return news;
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
