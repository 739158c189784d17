#pragma once

#include "core/protocol/Request.h"
#include "core/session/Backend.h"

namespace systole {

/// A provider's models, or the reason why it lists none.
struct ServedModels {
    QList<ServedModel> models;
    std::optional<ModelError> error;
};

/// The requests to another machine that concern no open session. Most stand for the function of Backend that
/// has the same name.
namespace host {

/// Opens a session, or takes it over from another window if it is open. The session's events follow the
/// reply.
struct OpenSession {
    using Reply = SessionInfo;
    SessionChoice choice;
};

/// Leaves a session. It goes on if it is at work or waits for an answer, and is closed otherwise.
struct LeaveSession {
    using Reply = Done;
    QString id;
};

struct ListSessions {
    using Reply = QList<StoredSession>;
};

/// Stops any earlier search.
struct SearchSessions {
    using Reply = QList<SessionMatch>;
    QString phrase;
};

struct RecentPrompts {
    using Reply = QStringList;
    QString root;
};

struct RenameSession {
    using Reply = Done;
    QString id;
    QString title;
};

struct MarkSession {
    using Reply = Done;
    QString id;
    SessionMark mark = SessionMark::Unread;
    bool isSet = false;
};

struct DeleteSession {
    using Reply = Done;
    QString id;
};

/// The reply has only the settings that the window's pages show. None of those holds a secret.
struct ReadSettings {
    using Reply = Settings;
    QString root;
};

struct SaveSetting {
    using Reply = Done;
    UserSetting setting;
};

struct DescribeSetUp {
    using Reply = SetUpItems;
    QString root;
    QList<McpStatus> servers;
};

struct RemoveRule {
    using Reply = Done;
    QString root;
    RuleText rule;
    RuleEffect effect = RuleEffect::Allow;
};

struct SaveTrust {
    using Reply = Done;
    QString root;
    QList<Grant> grants;
    bool trusted = false;
};

struct ReadMemory {
    using Reply = Backend::Memory;
    QString root;
};

struct SaveMemory {
    using Reply = Done;
    QString root;
    QString edited;
    QString base;
};

struct ListJobs {
    using Reply = QList<JobStatus>;
    QString root;
};

struct RunJob {
    using Reply = JobState;
    QString root;
    QString name;
    QStringList arguments;
};

struct StopJob {
    using Reply = Done;
    QString root;
    QString name;
};

struct ScheduleJob {
    using Reply = QString;
    QString root;
    QString name;
    bool isScheduled = false;
};

struct FindKey {
    using Reply = KeySource;
    Provider provider;
};

struct SetKey {
    using Reply = Done;
    Provider provider;
    QString key;
};

struct ForgetKey {
    using Reply = Done;
    Provider provider;
};

struct LendKey {
    using Reply = Done;
    QString sessionId;
    Provider provider;
    ApiKey key;
};

struct ListModels {
    using Reply = ServedModels;
    Provider provider;
    QString key;
};

struct CheckSetUp {
    using Reply = Diagnoses;
    QString root;
    std::optional<Provider> provider;
};

struct PlayTestConversation {
    using Reply = Diagnoses;
    Provider provider;
};

} // namespace host

using BackendRequest =
    std::variant<host::ListSessions, host::SearchSessions, host::RecentPrompts, host::RenameSession,
                 host::MarkSession, host::DeleteSession, host::ReadSettings, host::SaveSetting,
                 host::DescribeSetUp, host::RemoveRule, host::SaveTrust, host::ReadMemory, host::SaveMemory,
                 host::ListJobs, host::RunJob, host::StopJob, host::ScheduleJob, host::FindKey, host::SetKey,
                 host::ForgetKey, host::LendKey, host::ListModels, host::CheckSetUp,
                 host::PlayTestConversation>;

using HostRequest = ExtendedVariant<BackendRequest, host::OpenSession, host::LeaveSession>::Type;

} // namespace systole
