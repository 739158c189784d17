#include "core/team/TeamState.h"

#include "core/base/Json.h"
#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int teamVersion = 1;
constexpr qint64 maxTeamBytes = 64 << 20;

constexpr auto teammateStateNames = enumNames<TeammateStatus::State>({
    {TeammateStatus::State::Working, u"working"},
    {TeammateStatus::State::Merging, u"merging"},
    {TeammateStatus::State::Done, u"done"},
    {TeammateStatus::State::Stopped, u"stopped"},
    {TeammateStatus::State::Failed, u"failed"},
});

QJsonArray inboxToJson(const QList<Mail> &inbox)
{
    QJsonArray json;
    for (const auto &[title, text] : inbox)
        json.append(QJsonObject{{u"title"_s, title}, {u"text"_s, text}});
    return json;
}

QList<Mail> inboxFromJson(const QJsonValue &json)
{
    QList<Mail> inbox;
    for (const QJsonValue mail : json.toArray())
        inbox.append({mail[u"title"].toString(), mail[u"text"].toString()});
    return inbox;
}

QJsonObject attemptToJson(const AttemptResult &attempt)
{
    QJsonObject json{{u"provider"_s, attempt.model.provider},
                     {u"model"_s, attempt.model.id},
                     {u"checkCommand"_s, attempt.checkCommand},
                     {u"answer"_s, attempt.answer}};
    if (const auto &check = attempt.check)
        json.insert(u"check",
                    QJsonObject{{u"exitCode"_s, check->exitCode},
                                {u"ms"_s, qint64(check->duration.count())},
                                {u"output"_s, check->output}});
    return json;
}

AttemptResult attemptFromJson(const QJsonValue &json)
{
    AttemptResult attempt{{json[u"provider"].toString(), json[u"model"].toString()},
                          json[u"checkCommand"].toString(),
                          json[u"answer"].toString()};
    if (const QJsonValue check = json[u"check"]; check.isObject())
        attempt.check = {check[u"exitCode"].toInt(), Milliseconds(check[u"ms"].toInteger()),
                         check[u"output"].toString()};
    return attempt;
}

QJsonObject memberToJson(const TeamMember &member)
{
    const TeammateStatus &status = member.status;
    return {{u"name"_s, status.name},
            {u"description"_s, status.description},
            {u"state"_s, teammateStateNames.name(status.state)},
            {u"detail"_s, status.detail},
            {u"dollars"_s, status.dollars ? QJsonValue(*status.dollars) : QJsonValue()},
            {u"ms"_s, qint64(status.duration.count())},
            {u"attempt"_s, status.attempt ? attemptToJson(*status.attempt) : QJsonValue()},
            {u"kind"_s, member.kind},
            {u"callId"_s, member.callId},
            {u"inbox"_s, inboxToJson(member.inbox)},
            {u"inheritedRecords"_s, member.inheritedRecords}};
}

TeamMember memberFromJson(const QJsonValue &json)
{
    return {{json[u"name"].toString(), json[u"description"].toString(),
             teammateStateNames.value(json[u"state"].toString()).value_or(TeammateStatus::State::Stopped),
             json[u"detail"].toString(),
             json[u"dollars"].isDouble() ? std::optional(json[u"dollars"].toDouble()) : std::nullopt,
             Milliseconds(json[u"ms"].toInteger()),
             json[u"attempt"].isObject() ? std::optional(attemptFromJson(json[u"attempt"])) : std::nullopt},
            json[u"kind"].toString(),
            json[u"callId"].toString(),
            inboxFromJson(json[u"inbox"]),
            json[u"inheritedRecords"].toInt()};
}

QJsonObject taskToJson(const Task &task)
{
    return {{u"id"_s, task.id},
            {u"subject"_s, task.subject},
            {u"description"_s, task.description},
            {u"activeForm"_s, task.activeForm},
            {u"owner"_s, task.owner},
            {u"status"_s, todoStatusNames.name(task.status)},
            {u"blockedBy"_s, QJsonArray::fromStringList(task.blockedBy)},
            {u"metadata"_s, QJsonObject::fromVariantMap(task.metadata)},
            {u"unmergedBy"_s, task.unmergedBy}};
}

Task taskFromJson(const QJsonValue &json)
{
    return {json[u"id"].toString(),
            json[u"subject"].toString(),
            json[u"description"].toString(),
            json[u"activeForm"].toString(),
            json[u"owner"].toString(),
            todoStatusNames.value(json[u"status"].toString()).value_or(Todo::Status::Pending),
            json[u"blockedBy"].toVariant().toStringList(),
            json[u"metadata"].toObject().toVariantMap(),
            json[u"unmergedBy"].toString()};
}

} // namespace

TeamMember *TeamState::find(const QString &name)
{
    const auto member =
        std::ranges::find(members, name, [](const TeamMember &each) { return each.status.name; });
    return member == members.end() ? nullptr : &*member;
}

Result<TeamState> TeamState::load(const QString &path)
{
    const auto bytes = readRegularFile(path, maxTeamBytes);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<TeamState>() : fail(bytes);
    const QJsonDocument json = QJsonDocument::fromJson(*bytes);
    if (json[u"version"] != teamVersion)
        return fail(
            ErrorKind::InvalidInput,
            QCoreApplication::translate("TeamState", "%1 is damaged, or from a later version of Systole.")
                .arg(path));
    TeamState state{.tasks = {.lastId = json[u"lastTaskId"].toInt()},
                    .leadInbox = inboxFromJson(json[u"leadInbox"])};
    for (const QJsonValue member : json[u"members"].toArray())
        state.members.append(memberFromJson(member));
    for (const QJsonValue task : json[u"tasks"].toArray())
        state.tasks.tasks.append(taskFromJson(task));
    return state;
}

Result<void> TeamState::save(const QString &path) const
{
    QJsonArray storedMembers;
    for (const TeamMember &member : members)
        storedMembers.append(memberToJson(member));
    QJsonArray storedTasks;
    for (const Task &task : tasks.tasks)
        storedTasks.append(taskToJson(task));
    if (auto made = makePrivateFolder(QFileInfo(path).path()); !made)
        return made;
    return saveFile(path,
                    toJson({{u"version"_s, teamVersion},
                            {u"members"_s, storedMembers},
                            {u"tasks"_s, storedTasks},
                            {u"lastTaskId"_s, tasks.lastId},
                            {u"leadInbox"_s, inboxToJson(leadInbox)}}));
}

} // namespace systole
