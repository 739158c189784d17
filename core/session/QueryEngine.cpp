#include "core/session/QueryEngine.h"

#include "core/session/Replay.h"
#include "core/session/Session.h"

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
        m_session = std::make_unique<Session>(setup);
        connect(m_session.get(), &Session::happened, this, &QueryEngine::happened);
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
    post([this, reason](Session &session) {
        whenFinished(session.close(reason), &m_inbox, [this](const HookOutcome &) {
            m_session.reset();
            m_thread.quit();
        });
    });
    m_closing = true;
}

void QueryEngine::raiseCapAndGoOn()
{
    post([](Session &session) { session.raiseCapAndGoOn(); });
}

void QueryEngine::submit(const Prompt &prompt, Delivery delivery)
{
    post([prompt, delivery](Session &session) { session.submit(prompt, delivery); });
}

void QueryEngine::keepUnsent(const Unsent &unsent)
{
    post([unsent](Session &session) { session.keepUnsent(unsent); });
}

void QueryEngine::stopJob(const QString &id)
{
    post([id](Session &session) { session.stopJob(id); });
}

void QueryEngine::restartMcpServer(const QString &name)
{
    post([name](Session &session) { session.mcp().restart(name); });
}

void QueryEngine::sendQueuedNow()
{
    post([](Session &session) { session.loop().sendQueuedNow(); });
}

void QueryEngine::stop()
{
    post([](Session &session) { session.stop(); });
}

void QueryEngine::revert(const FileChange &change, int hunk)
{
    post([change, hunk](Session &session) { session.revert(change, hunk); });
}

void QueryEngine::decide(const Decision &decision)
{
    post([decision](Session &session) { session.decide(decision); });
}

void QueryEngine::retryNow()
{
    post([](Session &session) { session.retryNow(); });
}

void QueryEngine::setModel(const ModelName &model)
{
    post([model](Session &session) { session.model().choose(model); });
}

void QueryEngine::setEffort(std::optional<Effort> effort)
{
    post([effort](Session &session) { session.model().setEffort(effort); });
}

void QueryEngine::setMode(PermissionMode mode)
{
    post([mode](Session &session) { session.drafting().setMode(mode); });
}

void QueryEngine::reloadPermissions()
{
    post([](Session &session) { session.permissions().reload(); });
}

template <typename T>
QFuture<T> QueryEngine::ask(const std::function<QFuture<T>(Session &)> &question)
{
    const Promise<T> promise;
    post([question, promise](Session &session) {
        whenFinished(question(session), &session, [promise](const T &answer) { promise.fulfil(answer); });
    });
    return promise.future();
}

QFuture<bool> QueryEngine::unqueue(const Prompt &prompt)
{
    return ask<bool>([prompt](Session &session) { return readyFuture(session.loop().unqueue(prompt)); });
}

QFuture<bool> QueryEngine::sideJobsDone()
{
    return ask<bool>([](Session &session) { return session.smallModel().idle(); });
}

QFuture<Inspection> QueryEngine::inspect()
{
    return ask<Inspection>([](Session &session) { return readyFuture(session.inspect()); });
}

QFuture<Result<void>> QueryEngine::exportTo(const QString &path, const QString &title)
{
    return ask<Result<void>>([path, title](Session &session) { return session.exportTo(path, title); });
}

QFuture<QStringList> QueryEngine::projectFiles()
{
    return ask<QStringList>(&Session::projectFiles);
}

QFuture<QList<SlashCommand::Help>> QueryEngine::customCommands()
{
    return ask<QList<SlashCommand::Help>>([](Session &session) { return readyFuture(session.commands()); });
}

QFuture<QList<RewindPoint>> QueryEngine::rewindPoints()
{
    return ask<QList<RewindPoint>>([](Session &session) { return readyFuture(session.rewinder().points()); });
}

QFuture<Result<RewindPlan>> QueryEngine::planRewind(const QString &pointId, bool withJobs)
{
    return ask<Result<RewindPlan>>(
        [=](Session &session) { return session.rewinder().plan(pointId, withJobs); });
}

QFuture<Result<void>> QueryEngine::rewind(const RewindChoice &choice)
{
    return ask<Result<void>>([choice](Session &session) { return session.rewind(choice); });
}

QFuture<Result<ReviewRequest>> QueryEngine::reviewDraft(const QString &id)
{
    return ask<Result<ReviewRequest>>([id](Session &session) { return session.drafting().review(id); });
}

QFuture<Result<void>> QueryEngine::decideOnDraft(const Decision &decision)
{
    return ask<Result<void>>([decision](Session &session) { return session.drafting().decide(decision); });
}

void QueryEngine::discardDraft()
{
    post([](Session &session) { session.drafting().discard(); });
}

/// The end of a long session shows while the rest is parsed.
void QueryEngine::reportTail(const SessionSetup &setup)
{
    const QList<Record> tail = setup.interactive ? setup.plan.file->tail() : QList<Record>();
    if (tail.isEmpty())
        return;
    const HistoryLoaded history{
        std::make_shared<const QList<Event>>(replay(tail, ToolRegistry::builtIn(), *setup.makeWorkspace()))};
    QMetaObject::invokeMethod(this, [this, history] { emit happened({{}, history}); });
}

void QueryEngine::post(std::function<void(Session &)> command)
{
    if (!m_closing)
        QMetaObject::invokeMethod(&m_inbox, [this, command = std::move(command)] { command(*m_session); });
}

} // namespace systole
