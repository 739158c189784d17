#include "core/remote/RemoteBackend.h"

#include <span>

namespace systole {
namespace {

QString withoutHost(const QString &text)
{
    return HostPath::parse(text).path;
}

Diagnoses diagnosesIn(const Result<Diagnoses> &reply)
{
    return reply
        ? *reply
        : Diagnoses{{RemoteBackend::tr("Connection"), Diagnosis::State::Failed, reply.error().message}};
}

} // namespace

RemoteBackend::RemoteBackend(const QString &host, Backend &local,
                             const std::function<RemoteSettings()> &settings, Clock &clock)
    : m_host(host)
    , m_local(local)
    , m_link(host, settings, clock)
{
}

RemoteBackend::~RemoteBackend()
{
    m_prepared.clear();
}

template <typename Data, typename Convert>
auto RemoteBackend::call(const Data &data, const Convert &convert)
{
    using Reply = Result<typename Data::Reply>;
    const Promise<std::decay_t<std::invoke_result_t<Convert, Reply>>> promise;
    m_link.send(HostRequest(data), [promise, convert](const Result<RpcValue> &reply) {
        promise.resolve(convert(replyAs<typename Data::Reply>(reply)));
    });
    return promise.future();
}

template <typename Data>
QFuture<Result<void>> RemoteBackend::perform(const Data &data)
{
    return call(data, [](const Result<Done> &done) { return done ? Result<void>() : fail(done); });
}

QFuture<Result<void>> RemoteBackend::saveSetting(const UserSetting &setting)
{
    return setting.scope() == setting::Scope::Window ? m_local.saveSetting(setting)
                                                     : perform(host::SaveSetting{setting});
}

QFuture<Result<Settings>> RemoteBackend::readSettings(const QString &root)
{
    return chainFuture(m_local.readSettings({}), this, [this, root](const Result<Settings> &local) {
        return call(host::ReadSettings{root},
                    [window = local.value_or(Settings()).window](Result<Settings> remote) {
                        if (remote)
                            remote->window = window;
                        return remote;
                    });
    });
}

QFuture<Result<SetUpItems>> RemoteBackend::describeSetUp(const QString &root, const QList<McpStatus> &servers)
{
    return call(host::DescribeSetUp{root, servers});
}

QFuture<Result<void>> RemoteBackend::removeRule(const QString &root, const RuleText &rule, RuleEffect effect)
{
    return perform(host::RemoveRule{root, rule, effect});
}

QFuture<Result<void>> RemoteBackend::saveTrust(const QString &root, const QList<Grant> &grants, bool trusted)
{
    return perform(host::SaveTrust{root, grants, trusted});
}

QFuture<Result<Backend::Memory>> RemoteBackend::readMemory(const QString &root)
{
    return call(host::ReadMemory{root});
}

QFuture<Result<void>> RemoteBackend::saveMemory(const QString &root, const QString &edited,
                                                const QString &base)
{
    return perform(host::SaveMemory{root, edited, base});
}

QFuture<Result<SessionInfo>> RemoteBackend::prepareSession(const SessionChoice &choice)
{
    SessionChoice there = choice;
    there.folder = withoutHost(choice.folder);
    there.id = withoutHost(choice.id);
    if (there.folder.isEmpty() && there.id.isEmpty())
        return readyFuture<Result<SessionInfo>>(fail(
            ErrorKind::InvalidInput, tr("Name the project's folder too, as in %1:src/app.").arg(m_host)));
    m_link.connectNow();
    return call(host::OpenSession{there}, [this](const Result<SessionInfo> &info) { return adopt(info); });
}

/// The session's events follow its reply at once, so the connection must exist before anyone starts it.
Result<SessionInfo> RemoteBackend::adopt(Result<SessionInfo> info)
{
    if (!info)
        return fail(info.error().kind, tr("On %1: %2").arg(m_host, info.error().message));
    auto progress = m_progress.value(info->id).lock();
    m_progress[info->id] = progress = progress ? progress : std::make_shared<UnsavedProgress>();
    auto session = std::make_unique<RemoteSession>(m_link, HostPath{m_host, info->id}, progress);
    const QString id = info->id = session->sessionId();
    m_link.setNeeded(++m_sessionCount > 0);
    connect(session.get(), &QObject::destroyed, this, [this] { m_link.setNeeded(--m_sessionCount > 0); });
    connect(
        session.get(), &RemoteSession::lost, this, [this, id] { emit sessionLost(id); },
        Qt::QueuedConnection);
    connect(
        session.get(), &RemoteSession::takenOver, this, [this, id] { emit sessionTakenOver(id); },
        Qt::QueuedConnection);
    connect(session.get(), &RemoteSession::closed, this, [this, id] { m_loans.remove(id); });
    if (m_loans.contains(id))
        call(m_loans[id]);
    m_prepared.emplace(id, std::move(session));
    return info;
}

std::unique_ptr<SessionConnection> RemoteBackend::startSession(const QString &id)
{
    auto session = std::move(m_prepared.extract(id).mapped());
    session->start();
    return session;
}

void RemoteBackend::abandonSession(const QString &id)
{
    m_prepared.extract(id);
}

QFuture<QList<StoredSession>> RemoteBackend::listSessions()
{
    return call(host::ListSessions(), [this](const Result<QList<StoredSession>> &reply) {
        QList<StoredSession> sessions = reply.value_or(QList<StoredSession>());
        for (StoredSession &session : sessions)
            session.id = withHost(session.id);
        return sessions;
    });
}

QFuture<QList<SessionMatch>> RemoteBackend::searchSessions(const QString &phrase, const std::stop_token &)
{
    return call(host::SearchSessions{phrase}, [this](const Result<QList<SessionMatch>> &reply) {
        QList<SessionMatch> matches = reply.value_or(QList<SessionMatch>());
        for (SessionMatch &match : matches)
            match.session.id = withHost(match.session.id);
        return matches;
    });
}

QFuture<QStringList> RemoteBackend::recentPrompts(const QString &root)
{
    return call(host::RecentPrompts{root},
                [](const Result<QStringList> &reply) { return reply.value_or(QStringList()); });
}

QFuture<Result<void>> RemoteBackend::renameSession(const QString &id, const QString &title)
{
    return perform(host::RenameSession{withoutHost(id), title});
}

QFuture<Result<void>> RemoteBackend::markSession(const QString &id, SessionMark mark, bool isSet)
{
    return perform(host::MarkSession{withoutHost(id), mark, isSet});
}

QFuture<Result<void>> RemoteBackend::deleteSession(const QString &id)
{
    return perform(host::DeleteSession{withoutHost(id)});
}

QFuture<Result<QList<JobStatus>>> RemoteBackend::listJobs(const QString &root)
{
    return call(host::ListJobs{root}, [this](Result<QList<JobStatus>> jobs) {
        for (JobStatus &job : jobs ? std::span(*jobs) : std::span<JobStatus>()) {
            if (job.lastRun)
                job.lastRun = withHost(*job.lastRun);
            for (QString &id : job.waitingDrafts)
                id = withHost(id);
        }
        return jobs;
    });
}

QFuture<Result<JobState>> RemoteBackend::runJob(const QString &root, const QString &name,
                                                const QStringList &arguments)
{
    return call(host::RunJob{root, name, arguments},
                [this](const Result<JobState> &state) { return state ? withHost(*state) : state; });
}

void RemoteBackend::stopJob(const QString &root, const QString &name)
{
    call(host::StopJob{root, name});
}

QFuture<Result<QString>> RemoteBackend::scheduleJob(const QString &root, const QString &name,
                                                    bool isScheduled)
{
    return call(host::ScheduleJob{root, name, isScheduled});
}

QFuture<KeySource> RemoteBackend::findKey(const Provider &provider)
{
    return call(host::FindKey{provider},
                [](const Result<KeySource> &source) { return source.value_or(KeySource::None); });
}

QFuture<Result<void>> RemoteBackend::setKey(const Provider &provider, const QString &key)
{
    return perform(host::SetKey{provider, key});
}

void RemoteBackend::forgetKey(const Provider &provider)
{
    call(host::ForgetKey{provider});
}

QFuture<Result<void>> RemoteBackend::lendKey(const QString &sessionId, const Provider &provider,
                                             const ApiKey &key)
{
    return perform(m_loans[sessionId] = {withoutHost(sessionId), provider, key});
}

QFuture<Result<PendingSignIn>> RemoteBackend::signIn(const Provider &, QObject *)
{
    return readyFuture<Result<PendingSignIn>>(
        fail(ErrorKind::Unavailable, tr("Run “systole login” on %1.").arg(m_host)));
}

QFuture<Result<void>> RemoteBackend::signOut(const Provider &provider)
{
    return perform(host::ForgetKey{provider});
}

QFuture<ModelListing> RemoteBackend::listModels(const Provider &provider, const QString &key)
{
    return call(host::ListModels{provider, key}, [](const Result<ServedModels> &reply) -> ModelListing {
        if (!reply)
            return std::unexpected(ModelError{ModelError::Kind::Network, reply.error().message});
        return reply->error ? ModelListing(std::unexpect, *reply->error) : reply->models;
    });
}

QFuture<Diagnoses> RemoteBackend::checkSetUp(const QString &root, const std::optional<Provider> &provider)
{
    return call(host::CheckSetUp{root, provider}, &diagnosesIn);
}

QFuture<Diagnoses> RemoteBackend::playTestConversation(const Provider &provider, QObject *)
{
    return call(host::PlayTestConversation{provider}, &diagnosesIn);
}

QString RemoteBackend::withHost(const QString &id) const
{
    return id.isEmpty() ? id : HostPath{m_host, id}.toString();
}

JobState RemoteBackend::withHost(JobState state) const
{
    state.sessionId = withHost(state.sessionId);
    for (QString &id : state.earlierDrafts)
        id = withHost(id);
    return state;
}

} // namespace systole
