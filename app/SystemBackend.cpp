#include "app/SystemBackend.h"

#include "core/auth/ChatGptSignIn.h"
#include "core/doctor/MachineChecks.h"
#include "core/doctor/ProviderChecks.h"
#include "core/doctor/SetUpReport.h"
#include "core/doctor/TestConversation.h"
#include "core/memory/MemoryFile.h"
#include "core/model/HttpModelClient.h"
#include "core/model/ModelList.h"
#include "core/session/QueryEngine.h"
#include "core/settings/Keychain.h"
#include "core/store/SessionSearch.h"
#include "core/workspace/DiskWorkspace.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxListedSessions = 200;

/// Holds the objects that one connection test needs. The key may be a new one that is not stored yet.
struct ConnectionProbe : QObject {
    ConnectionProbe(const ApiKey &key, QObject *parent)
        : QObject(parent)
        , keys(key.text, key.form)
    {
    }

    SingleKey keys;
    SystemClock clock;
    ProviderConnection link{keys, clock};
};

} // namespace

SystemBackend::SystemBackend(const Options &options)
    : m_options(options)
    , m_store(options.locations)
    , m_signIns(options.locations.signInLock())
    , m_keys(options.environmentKeys, m_signIns)
{
    m_serialPool.setMaxThreadCount(1);
}

SystemBackend::~SystemBackend()
{
    qDeleteAll(findChildren<JobRun *>(Qt::FindDirectChildrenOnly)); // Their sessions use the keys.
}

QFuture<Result<void>> SystemBackend::saveSetting(const UserSetting &setting)
{
    return QtConcurrent::run(&m_serialPool, &UserSetting::save, setting, m_options.locations);
}

QFuture<Result<Settings>> SystemBackend::readSettings(const QString &root)
{
    return QtConcurrent::run(&m_serialPool, settingsIn, root, m_options.locations, m_options.overrides);
}

QFuture<Result<SetUpItems>> SystemBackend::describeSetUp(const QString &root, const QList<McpStatus> &servers)
{
    return QtConcurrent::run(&m_serialPool, [root, servers, options = m_options]() -> Result<SetUpItems> {
        const auto project = openProject(root, options.locations, options.overrides);
        return project ? Result<SetUpItems>(listSetUp(*project, options.locations, servers)) : fail(project);
    });
}

QFuture<Result<Backend::Memory>> SystemBackend::readMemory(const QString &root)
{
    return QtConcurrent::run(&m_serialPool, [notes = MemoryFile(m_options.locations.memoryFolder(root))] {
        const auto text = notes.text();
        return text ? Result<Memory>({notes.path(), *text}) : fail(text);
    });
}

QFuture<Result<void>> SystemBackend::saveMemory(const QString &root, const QString &edited,
                                                const QString &base)
{
    return QtConcurrent::run(&m_serialPool, &MemoryFile::save,
                             MemoryFile(m_options.locations.memoryFolder(root)), edited, base);
}

QFuture<Result<void>> SystemBackend::removeRule(const QString &root, const RuleText &rule, RuleEffect effect)
{
    return QtConcurrent::run(&m_serialPool, systole::removeRule, m_options.locations, root, rule, effect);
}

QFuture<Result<void>> SystemBackend::saveTrust(const QString &root, const QList<Grant> &grants, bool trusted)
{
    return QtConcurrent::run(&m_serialPool, systole::saveTrust, m_options.locations, root, grants, trusted);
}

QFuture<Result<SessionInfo>> SystemBackend::prepareSession(const SessionChoice &choice)
{
    const auto planned = QtConcurrent::run([choice, options = m_options] {
        QThreadPool::globalInstance()->releaseThread();
        QFuture<void>(options.environmentIsReady).waitForFinished();
        QThreadPool::globalInstance()->reserveThread();
        SessionChoice wanted = choice;
        wanted.keepsChoices = options.interactive;
        return planSession(wanted, options.locations, options.overrides);
    });
    return mapFuture(planned, this, [this](const Result<SessionPlan> &plan) -> Result<SessionInfo> {
        if (!plan)
            return fail(plan);
        m_prepared.insert(plan->id, *plan);
        const Project &project = plan->project;
        return SessionInfo{plan->id,         plan->kind, project.root, plan->title, project.policy.mode,
                           project.settings, plan->marks};
    });
}

QFuture<QList<StoredSession>> SystemBackend::listSessions()
{
    return QtConcurrent::run(&m_serialPool, &SessionStore::list, m_store, QString(), maxListedSessions);
}

QFuture<QList<SessionMatch>> SystemBackend::searchSessions(const QString &phrase, const std::stop_token &stop)
{
    return QtConcurrent::run(systole::searchSessions, m_store, phrase, maxListedSessions, stop);
}

QFuture<QStringList> SystemBackend::recentPrompts(const QString &root)
{
    return QtConcurrent::run(&SessionStore::recentPrompts, m_store, root);
}

QFuture<Result<void>> SystemBackend::renameSession(const QString &id, const QString &title)
{
    return QtConcurrent::run(&m_serialPool, &SessionStore::rename, m_store, id, title);
}

QFuture<Result<void>> SystemBackend::markSession(const QString &id, SessionMark mark, bool isSet)
{
    return QtConcurrent::run(&m_serialPool, &SessionStore::setMark, m_store, id, mark, isSet);
}

QFuture<Result<void>> SystemBackend::deleteSession(const QString &id)
{
    return QtConcurrent::run(&m_serialPool, &SessionStore::remove, m_store, id);
}

QFuture<Result<QList<JobStatus>>> SystemBackend::listJobs(const QString &root)
{
    return QtConcurrent::run(&m_serialPool, [root, options = m_options] {
        return ProjectJobs(root, options.locations, options.overrides).list();
    });
}

QFuture<Result<JobState>> SystemBackend::runJob(const QString &root, const QString &name,
                                                const QStringList &arguments)
{
    // The pointer lets the run take the job's lock over from the futures, which keep their values.
    const auto prepared = QtConcurrent::run(&m_serialPool, [=, options = m_options] {
        return std::make_shared<Result<ProjectJobs::PreparedRun>>(
            ProjectJobs(root, options.locations, options.overrides).prepareRun(name, arguments));
    });
    return chainFuture(
        prepared, this, [this, root, name](const std::shared_ptr<Result<ProjectJobs::PreparedRun>> &ready) {
            if (!*ready)
                return readyFuture<Result<JobState>>(fail(*ready));
            return chainFuture(m_keys.find((*ready)->plan.project.settings.chosenProvider()), this,
                               [=, this](bool) {
                                   const ProjectJobs::PreparedRun taken = std::move(**ready);
                                   auto *run = new JobRun(taken.setup, start(taken.plan, false), this);
                                   m_jobRuns.insert({root, name}, run);
                                   connect(run, &JobRun::warned, this, &SystemBackend::jobWarned);
                                   return mapFuture(run->outcome(), this, [run](const JobState &state) {
                                       run->deleteLater();
                                       return Result<JobState>(state);
                                   });
                               });
        });
}

void SystemBackend::stopJob(const QString &root, const QString &name)
{
    if (JobRun *run = m_jobRuns.value({root, name}))
        run->stop();
}

QFuture<Result<QString>> SystemBackend::scheduleJob(const QString &root, const QString &name,
                                                    bool isScheduled)
{
    return QtConcurrent::run([=, options = m_options] {
        return ProjectJobs(root, options.locations, options.overrides).setScheduled(name, isScheduled);
    });
}

QFuture<KeySource> SystemBackend::findKey(const Provider &provider)
{
    const Promise<KeySource> promise;
    whenFinishedOrNow(m_keys.find(provider), this,
                      [this, provider, promise](bool) { promise.resolve(m_keys.sourceOf(provider)); });
    return promise.future();
}

QFuture<Result<void>> SystemBackend::setKey(const Provider &provider, const QString &key)
{
    return m_keys.store(provider, key);
}

ApiKey SystemBackend::keyToLend(const Provider &provider) const
{
    return provider.usesPlan() ? ApiKey() : m_keys.keyFor(provider);
}

QFuture<Result<void>> SystemBackend::lendKey(const QString &sessionId, const Provider &provider,
                                             const ApiKey &key)
{
    const auto keys = m_sessionKeys.value(sessionId).lock();
    if (!keys)
        return readyFuture<Result<void>>(fail(ErrorKind::NotFound, tr("The session is closed.")));
    keys->lend(provider, key);
    return readyFuture(Result<void>());
}

QFuture<Result<PendingSignIn>> SystemBackend::signIn(const Provider &provider, QObject *owner)
{
    return (new ChatGptSignIn(provider, m_signIns, m_options.locations.hostId(), owner))->start();
}

QFuture<Result<void>> SystemBackend::signOut(const Provider &provider)
{
    return m_signIns.signOut(ChatGptSignIn::credentialsName(provider));
}

Backend::Account SystemBackend::accountOf(const Provider &provider) const
{
    const QString name = ChatGptSignIn::credentialsName(provider);
    return {m_signIns.cached(name).account, m_signIns.storageProblem(name)};
}

QFuture<ModelListing> SystemBackend::listModels(const Provider &provider, const QString &key)
{
    const Promise<ModelListing> promise;
    whenFinished(key.isEmpty() ? m_keys.find(provider) : readyFuture(true), this, [=, this](bool hasKey) {
        if (const QString failure = m_keys.helperFailure(provider);
            !hasKey && (!failure.isEmpty() || modelOn(provider, provider.model).needsKey())) {
            promise.resolve(std::unexpected(m_keys.missingKeyError(provider)));
            return;
        }
        auto *probe = new ConnectionProbe(key.isEmpty() ? m_keys.keyFor(provider) : ApiKey{key}, this);
        whenFinished(testConnection(probe->link, provider, probe), probe,
                     [probe, promise](const ModelListing &models) {
                         probe->deleteLater();
                         promise.resolve(models);
                     });
    });
    return promise.future();
}

QFuture<Diagnoses> SystemBackend::checkSetUp(const QString &root, const std::optional<Provider> &provider)
{
    auto machine = QtConcurrent::run(checkMachine, root, m_options.locations, m_options.overrides);
    if (!provider)
        return machine;
    return chainFuture(keychain::read(keychain::entryName(*provider)), this,
                       [this, machine, chosen = *provider](const Result<QString> &stored) {
                           return chainFuture(m_keys.find(chosen), this, [=, this](bool) {
                               return mapFuture(machine, this, [=, this](const Diagnoses &diagnoses) {
                                   return diagnoses
                                       + checkProvider(chosen, stored, m_keys.sourceOf(chosen),
                                                       m_keys.helperFailure(chosen));
                               });
                           });
                       });
}

QString SystemBackend::testConversationOffer(const Provider &provider) const
{
    return TestConversation::offerFor(modelOn(provider, provider.model));
}

QFuture<Diagnoses> SystemBackend::playTestConversation(const Provider &provider, QObject *owner)
{
    auto *conversation = new TestConversation(m_keys, modelOn(provider, provider.model), owner);
    return mapFuture(conversation->play(), conversation, [conversation](const Diagnoses &diagnoses) {
        conversation->deleteLater();
        return diagnoses;
    });
}

bool SystemBackend::useProviderFromEnvironment()
{
    const QJsonValue openAi = m_options.overrides.environment.value(u"providers")[u"openai"];
    const Provider elsewhere{.baseUrl = parseBaseUrl(openAi[u"baseUrl"].toString()).value_or(QUrl())};
    const bool isOpenAis =
        elsewhere.baseUrl.isEmpty() || elsewhere.origin() == Provider::named(u"openai"_s).origin();
    if (!openAi.isObject() || m_options.overrides.presumedProvider != defaultProvider)
        return false;
    m_options.overrides.presumedProvider = isOpenAis ? u"openai"_s : u"openai-compatible"_s;
    return true;
}

std::unique_ptr<SessionConnection> SystemBackend::startSession(const QString &id)
{
    return start(m_prepared.take(id), m_options.interactive);
}

std::unique_ptr<SessionConnection> SystemBackend::start(const SessionPlan &plan, bool interactive)
{
    const auto keys = std::make_shared<SessionKeys>(m_keys);
    m_sessionKeys.insert(plan.id, keys);
    const auto makeModelClient = [keys, idleTimeout = plan.project.settings.streamIdleTimeout](Clock &clock) {
        return std::make_unique<HttpModelClient>(*keys, clock, idleTimeout);
    };
    const auto makeWorkspace = [root = plan.project.root, formerRoots = plan.formerRoots,
                                journals = m_options.locations.undoJournals()] {
        return std::make_unique<DiskWorkspace>(root, journals, formerRoots);
    };
    return std::make_unique<QueryEngine>(SessionSetup{plan, m_options.locations, interactive,
                                                      m_options.reportRawEvents, makeModelClient,
                                                      makeWorkspace, &m_signIns});
}

} // namespace systole
