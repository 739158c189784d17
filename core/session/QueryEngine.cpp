#include "core/session/QueryEngine.h"

#include "core/session/AgentSession.h"
#include "core/store/Replay.h"
#include "core/tools/BuiltInTools.h"

using namespace Qt::StringLiterals;

namespace systole {

QueryEngine::QueryEngine(const SessionSetup &setup, QObject *parent)
    : QObject(parent)
    , m_sessionId(setup.plan.id)
{
    m_thread.setObjectName(u"session"_s);
    m_inbox.moveToThread(&m_thread);
    QMetaObject::invokeMethod(&m_inbox, [this, setup] {
        reportTail(setup);
        m_session = std::make_unique<AgentSession>(setup);
        connect(m_session.get(), &AgentSession::eventEmitted, this, &QueryEngine::eventEmitted);
        m_session->open();
    });
    connect(&m_thread, &QThread::finished, this, &QueryEngine::closed);
    m_thread.start();
}

QueryEngine::~QueryEngine()
{
    close(u"other"_s);
    m_thread.wait();
}

void QueryEngine::close(const QString &reason)
{
    post([this, reason](AgentSession &session) {
        whenFinished(session.close(reason), &m_inbox, [this](const HookOutcome &) {
            m_session.reset();
            m_thread.quit();
        });
    });
    m_closing = true;
}

void QueryEngine::raiseCapAndGoOn()
{
    post([](AgentSession &session) { session.raiseCapAndGoOn(); });
}

void QueryEngine::submit(const Prompt &prompt, Delivery delivery)
{
    post([prompt, delivery](AgentSession &session) { session.submit(prompt, delivery); });
}

void QueryEngine::keepUnsent(const ComposerState &unsent)
{
    post([unsent](AgentSession &session) { session.keepUnsent(unsent); });
}

void QueryEngine::stopJob(const QString &id)
{
    post([id](AgentSession &session) { session.stopJob(id); });
}

void QueryEngine::restartMcpServer(const QString &name)
{
    post([name](AgentSession &session) { session.mcp().restart(name); });
}

void QueryEngine::sendQueuedNow()
{
    post([](AgentSession &session) { session.loop().sendQueuedNow(); });
}

void QueryEngine::stop()
{
    post([](AgentSession &session) { session.stop(); });
}

void QueryEngine::revert(const FileChange &change, int hunk)
{
    post([change, hunk](AgentSession &session) { session.revert(change, hunk); });
}

void QueryEngine::decide(const Decision &decision)
{
    post([decision](AgentSession &session) { session.decide(decision); });
}

void QueryEngine::retryNow()
{
    post([](AgentSession &session) { session.retryNow(); });
}

void QueryEngine::setModel(const ModelName &model)
{
    post([model](AgentSession &session) { session.model().choose(model); });
}

void QueryEngine::setEffort(std::optional<Effort> effort)
{
    post([effort](AgentSession &session) { session.model().setEffort(effort); });
}

void QueryEngine::setMode(PermissionMode mode)
{
    post([mode](AgentSession &session) { session.drafting().setMode(mode); });
}

void QueryEngine::reloadPermissions()
{
    post([](AgentSession &session) { session.permissions().reload(); });
}

template <typename T>
QFuture<T> QueryEngine::ask(const std::function<QFuture<T>(AgentSession &)> &question)
{
    const Promise<T> promise;
    post([question, promise](AgentSession &session) {
        whenFinished(question(session), &session, [promise](const T &answer) { promise.resolve(answer); });
    });
    return promise.future();
}

QFuture<bool> QueryEngine::unqueue(const Prompt &prompt)
{
    return ask<bool>([prompt](AgentSession &session) { return readyFuture(session.loop().unqueue(prompt)); });
}

QFuture<bool> QueryEngine::sideJobsDone()
{
    return ask<bool>([](AgentSession &session) { return session.smallModel().idle(); });
}

QFuture<ContextReport> QueryEngine::inspect()
{
    return ask<ContextReport>([](AgentSession &session) { return readyFuture(session.inspect()); });
}

QFuture<Result<void>> QueryEngine::exportTo(const QString &path, const QString &title)
{
    return ask<Result<void>>([path, title](AgentSession &session) { return session.exportTo(path, title); });
}

QFuture<QStringList> QueryEngine::projectFiles()
{
    return ask<QStringList>(&AgentSession::projectFiles);
}

QFuture<QList<SlashCommand::Help>> QueryEngine::customCommands()
{
    return ask<QList<SlashCommand::Help>>(
        [](AgentSession &session) { return readyFuture(session.commands()); });
}

QFuture<QList<RewindPoint>> QueryEngine::rewindPoints()
{
    return ask<QList<RewindPoint>>(
        [](AgentSession &session) { return readyFuture(session.rewinder().points()); });
}

QFuture<Result<RewindPlan>> QueryEngine::planRewind(const QString &pointId, bool withJobs)
{
    return ask<Result<RewindPlan>>(
        [=](AgentSession &session) { return session.rewinder().plan(pointId, withJobs); });
}

QFuture<Result<void>> QueryEngine::rewind(const RewindChoice &choice)
{
    return ask<Result<void>>([choice](AgentSession &session) { return session.rewind(choice); });
}

QFuture<Result<ReviewRequest>> QueryEngine::reviewDraft(const QString &id)
{
    return ask<Result<ReviewRequest>>([id](AgentSession &session) { return session.drafting().review(id); });
}

QFuture<Result<void>> QueryEngine::decideOnDraft(const Decision &decision)
{
    return ask<Result<void>>(
        [decision](AgentSession &session) { return session.drafting().decide(decision); });
}

void QueryEngine::discardDraft()
{
    post([](AgentSession &session) { session.drafting().discard(); });
}

/// The end of a long session shows while the rest is parsed.
void QueryEngine::reportTail(const SessionSetup &setup)
{
    const QList<Record> tail = setup.interactive ? setup.plan.file->tail() : QList<Record>();
    if (tail.isEmpty())
        return;
    const HistoryLoaded history{
        std::make_shared<const QList<Event>>(replay(tail, builtInTools(), *setup.makeWorkspace()))};
    QMetaObject::invokeMethod(this, [this, history] { emit eventEmitted({{}, history}); });
}

void QueryEngine::post(std::function<void(AgentSession &)> command)
{
    if (!m_closing)
        QMetaObject::invokeMethod(&m_inbox, [this, command = std::move(command)] { command(*m_session); });
}

} // namespace systole
