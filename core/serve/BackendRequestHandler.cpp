#include "core/serve/BackendRequestHandler.h"

#include "core/base/Overloaded.h"

namespace systole {
namespace {

template <typename T>
Result<RpcValue> asReply(const T &value)
{
    return RpcValue(value);
}

template <typename T>
Result<RpcValue> asReply(const Result<T> &result)
{
    if constexpr (std::is_void_v<T>)
        return result ? Result<RpcValue>(Done()) : fail(result);
    else
        return result ? Result<RpcValue>(*result) : fail(result);
}

Result<RpcValue> asReply(const ModelListing &listing)
{
    return listing ? ServedModels{*listing} : ServedModels{{}, listing.error()};
}

} // namespace

BackendRequestHandler::BackendRequestHandler(Backend &backend)
    : m_backend(backend)
{
}

BackendRequestHandler::~BackendRequestHandler()
{
    m_search.request_stop();
}

template <typename Work>
auto BackendRequestHandler::withAccess(const Provider &provider, const Work &work)
{
    return chainFuture(m_backend.readSettings({}), this, [provider, work](const Result<Settings> &settings) {
        Provider complete = provider;
        if (const auto known = findProvider(settings.value_or(Settings()).providers, provider.name);
            known && known->origin() == provider.origin())
            complete.access = known->access;
        return work(complete);
    });
}

QFuture<Result<RpcValue>> BackendRequestHandler::handle(const BackendRequest &data)
{
    using namespace host;
    const auto route = Overloaded{
        [this](const ListSessions &) { return m_backend.listSessions(); },
        [this](const SearchSessions &each) {
            std::exchange(m_search, {}).request_stop();
            return m_backend.searchSessions(each.phrase, m_search.get_token());
        },
        [this](const RecentPrompts &each) { return m_backend.recentPrompts(each.root); },
        [this](const RenameSession &each) { return m_backend.renameSession(each.id, each.title); },
        [this](const MarkSession &each) { return m_backend.markSession(each.id, each.mark, each.isSet); },
        [this](const DeleteSession &each) { return m_backend.deleteSession(each.id); },
        [this](const ReadSettings &each) { return m_backend.readSettings(each.root); },
        [this](const SaveSetting &each) { return m_backend.saveSetting(each.setting); },
        [this](const DescribeSetUp &each) { return m_backend.describeSetUp(each.root, each.servers); },
        [this](const RemoveRule &each) { return m_backend.removeRule(each.root, each.rule, each.effect); },
        [this](const SaveTrust &each) { return m_backend.saveTrust(each.root, each.grants, each.trusted); },
        [this](const ReadMemory &each) { return m_backend.readMemory(each.root); },
        [this](const SaveMemory &each) { return m_backend.saveMemory(each.root, each.edited, each.base); },
        [this](const ListJobs &each) { return m_backend.listJobs(each.root); },
        [this](const RunJob &each) { return m_backend.runJob(each.root, each.name, each.arguments); },
        [this](const StopJob &each) {
            m_backend.stopJob(each.root, each.name);
            return readyFuture(Done());
        },
        [this](const ScheduleJob &each) {
            return m_backend.scheduleJob(each.root, each.name, each.isScheduled);
        },
        [this](const FindKey &each) {
            return withAccess(each.provider,
                              [this](const Provider &provider) { return m_backend.findKey(provider); });
        },
        [this](const SetKey &each) { return m_backend.setKey(each.provider, each.key); },
        [this](const ForgetKey &each) {
            m_backend.forgetKey(each.provider);
            return readyFuture(Done());
        },
        [this](const LendKey &each) { return m_backend.lendKey(each.sessionId, each.provider, each.key); },
        [this](const ListModels &each) {
            return withAccess(each.provider, [this, each](const Provider &provider) {
                return m_backend.listModels(provider, each.key);
            });
        },
        [this](const CheckSetUp &each) {
            return withAccess(each.provider.value_or(Provider()), [this, each](const Provider &provider) {
                return m_backend.checkSetUp(each.root,
                                            each.provider ? std::optional(provider) : std::nullopt);
            });
        },
        [this](const PlayTestConversation &each) {
            return withAccess(each.provider, [this](const Provider &provider) {
                return m_backend.playTestConversation(provider, this);
            });
        }};
    return std::visit(
        [&](const auto &each) {
            return mapFuture(route(each), this, [](const auto &value) { return asReply(value); });
        },
        data);
}

} // namespace systole
