#include "core/tools/TeamTools.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class TeamTool final : public BuiltInTool
{
public:
    using Parse = Invocation (*)(TeamService *, const QJsonObject &);

    TeamTool(const QString &name, Parse parse, TeamService *team)
        : BuiltInTool(name, ToolKind::Team)
        , m_parse(parse)
        , m_team(team)
    {
    }

    Result<Invocation> prepare(const QJsonObject &input) const override { return m_parse(m_team, input); }

private:
    Parse m_parse;
    TeamService *m_team;
};

Invocation parseTaskChange(TeamService *team, const QJsonObject &input)
{
    const auto text = [&input](QStringView key) {
        return input[key].isString() ? std::optional(input[key].toString().trimmed()) : std::nullopt;
    };
    const QString status = input[u"status"].toString();
    const TaskChange change{.id = input[u"taskId"].toString(),
                            .subject = text(u"subject"),
                            .description = text(u"description"),
                            .activeForm = text(u"activeForm"),
                            .owner = text(u"owner"),
                            .status = todoStatusNames.value(status),
                            .deletes = status == u"deleted",
                            .blocks = input[u"addBlocks"].toVariant().toStringList(),
                            .blockedBy = input[u"addBlockedBy"].toVariant().toStringList(),
                            .metadata = input[u"metadata"].toObject().toVariantMap()};
    const QStringList words{change.id, change.subject.value_or(QString()), status,
                            change.owner.value_or(QString())};
    return {.subject = words.join(u' ').simplified(),
            .work = SideEffectWork{std::bind_front(&TeamService::changeTask, team, change)}};
}

Invocation parseTaskQuery(TeamService *team, const QJsonObject &input)
{
    const QString id = input[u"taskId"].toString();
    return {.subject = id, .work = SideEffectWork{std::bind_front(&TeamService::describeTasks, team, id)}};
}

Invocation parseMessage(TeamService *team, const QJsonObject &input)
{
    const QString to = input[u"to"].toString().trimmed();
    const QString text = input[u"message"].toString();
    return {.subject = to + u": "_s + abridged(input[u"summary"].toString(text).simplified(), 120),
            .ruleSubject = to,
            .work = SideEffectWork{std::bind_front(&TeamService::sendMessage, team, to, text)}};
}

} // namespace

QList<std::shared_ptr<const Tool>> teamTools(TeamService *team)
{
    return {std::make_shared<TeamTool>(u"TaskCreate"_s, parseTaskChange, team),
            std::make_shared<TeamTool>(u"TaskUpdate"_s, parseTaskChange, team),
            std::make_shared<TeamTool>(u"TaskList"_s, parseTaskQuery, team),
            std::make_shared<TeamTool>(u"TaskGet"_s, parseTaskQuery, team),
            std::make_shared<TeamTool>(u"SendMessage"_s, parseMessage, team)};
}

} // namespace systole
