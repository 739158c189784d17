#include "core/session/Briefer.h"

#include "core/context/News.h"
#include "core/context/SystemPrompt.h"

#include <QtConcurrentRun>

namespace systole {
namespace {

struct Findings {
    std::optional<SystemPrompt> prompt;
    std::optional<GitState> git;
    std::optional<QStringList> uncommitted;
};

Findings lookAround(const WorkspaceView &workspace, const Policy &policy, bool withPrompt, bool withChanges)
{
    Findings findings{.git = readGitState(workspace.root())};
    if (withPrompt)
        findings.prompt = buildSystemPrompt(
            workspace, [&policy](const QString &path) { return mayReadUnasked(policy, path); });
    if (findings.git && withChanges)
        findings.uncommitted = readGitChanges(workspace.root());
    return findings;
}

} // namespace

Briefer::Briefer(const ToolEnvironment &tools)
    : m_tools(tools)
    , m_startHooks(readyFuture(HookOutcome()))
{
}

void Briefer::start(const QString &source, bool isNewSession)
{
    m_isNewSession = isNewSession;
    runStartHooks(HookCall::sessionStart(source));
}

void Briefer::startProjectHooks()
{
    HookCall call = HookCall::sessionStart(QStringLiteral("startup"));
    call.forProjectOnly = true;
    if (m_stop.stop_requested())
        m_stop = {};
    runStartHooks(call);
}

void Briefer::runStartHooks(const HookCall &call)
{
    m_startHooks =
        mapFuture(m_tools.hooks.run(call, m_stop.get_token()), this, [this](const HookOutcome &hooks) {
            for (const QString &context : hooks.context)
                m_untold.append(m_opening.emplace_back(hookNote(context)));
            return hooks;
        });
}

QFuture<Briefing> Briefer::brief()
{
    const Promise<Briefing> promise;
    const auto conclude = [this, promise](const Findings &findings) {
        const bool isFirst = !m_prefix;
        if (isFirst)
            m_prefix = Prefix{findings.prompt->sections, m_tools.registry.definitions(m_tools.policy)};
        if (isFirst && findings.uncommitted)
            m_untold.prepend(uncommittedNews(*findings.uncommitted));
        m_gitNews = gitNews(findings.git);
        promise.fulfil({*m_prefix, isFirst ? findings.prompt->warnings : QStringList()});
    };
    whenFinished(m_startHooks, this, [this, conclude](const HookOutcome &) {
        whenFinished(QtConcurrent::run(&m_tools.pool, lookAround, std::cref(m_tools.workspace),
                                       m_tools.policy, !m_prefix, !m_prefix && m_isNewSession),
                     this, conclude);
    });
    return promise.future();
}

QList<Message> Briefer::gatherNews()
{
    QList<Message> news{dateNews(QDate::currentDate()), modeNews(m_tools.policy),
                        sandboxNews(m_tools.policy)};
    if (m_gitNews)
        news.append(*m_gitNews);
    news += std::exchange(m_untold, {});
    QStringList changed = m_tools.seenFiles.takeChanged(m_tools.workspace);
    for (QString &path : changed)
        path = displayPath(path, m_tools.workspace.root());
    if (!changed.isEmpty())
        news.append(changedFilesNews(changed));
    for (const QString &ended : m_tools.shell.takeNews())
        news.append(noteToModel(ended));
    return news;
}

} // namespace systole
