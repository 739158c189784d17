#include "core/rpc/HostCodecs.h"

namespace systole::codec {

struct SideJobChoice {
    QuerySource job = QuerySource::Main;
    bool isOn = false;
};
SYSTOLE_JSON_STRUCT(SideJobChoice, job, isOn)

/// The settings that cross a link. Hooks and variables may hold secrets, and the window's own settings name
/// programs that it would start.
struct SentSettings {
    QString provider;
    QString savedProvider;
    bool providerIsChosen = false;
    QList<Provider> providers;
    bool providersAreManaged = false;
    std::optional<Effort> effort;
    std::optional<int> contextWindow;
    QList<SideJobChoice> sideJobs;
    bool autoCompact = true;
    PermissionSettings permissions;
    FolderTrust trust;
};
SYSTOLE_JSON_STRUCT(SentSettings, provider, savedProvider, providerIsChosen, providers, providersAreManaged,
                    effort, contextWindow, sideJobs, autoCompact, permissions, trust)

QJsonValue Codec<Settings>::write(const Settings &value)
{
    QList<SideJobChoice> sideJobs;
    for (const auto &[job, isOn] : value.sideJobs.asKeyValueRange())
        sideJobs.append({job, isOn});
    return codec::write(SentSettings{value.provider, value.savedProvider, value.providerIsChosen,
                                     value.providers, value.providersAreManaged, value.effort,
                                     value.contextWindow, sideJobs, value.autoCompact, value.permissions,
                                     value.trust});
}

bool Codec<Settings>::read(const QJsonValue &json, Settings &value, QString &fault)
{
    SentSettings sent;
    if (!codec::read(json, sent, fault) || sent.providers.isEmpty())
        return false;
    value = {.provider = sent.provider,
             .savedProvider = sent.savedProvider,
             .providerIsChosen = sent.providerIsChosen,
             .providers = sent.providers,
             .providersAreManaged = sent.providersAreManaged,
             .effort = sent.effort,
             .contextWindow = sent.contextWindow,
             .autoCompact = sent.autoCompact,
             .permissions = sent.permissions,
             .trust = sent.trust};
    for (const auto &[job, isOn] : std::as_const(sent.sideJobs))
        value.sideJobs.insert(job, isOn);
    return true;
}

QJsonValue Codec<SessionMarks>::write(const SessionMarks &value)
{
    QList<SessionMark> marks = Codec<SessionMark>::values();
    marks.removeIf([value](SessionMark mark) { return !value.testFlag(mark); });
    return codec::write(marks);
}

bool Codec<SessionMarks>::read(const QJsonValue &json, SessionMarks &value, QString &fault)
{
    QList<SessionMark> marks;
    const bool isRead = codec::read(json, marks, fault);
    for (const SessionMark mark : std::as_const(marks))
        value.setFlag(mark);
    return isRead;
}

} // namespace systole::codec
