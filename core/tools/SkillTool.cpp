#include "core/tools/SkillTool.h"

#include "core/base/Async.h"

using namespace Qt::StringLiterals;

namespace systole {

SkillTool::SkillTool(Load load)
    : BuiltInTool(u"Skill"_s, ToolKind::Skill)
    , m_load(std::move(load))
{
}

QString SkillTool::nameIn(const QJsonObject &input)
{
    const QString name = input[u"skill"].toString().trimmed();
    return name.startsWith(u'/') ? name.sliced(1) : name;
}

Result<Invocation> SkillTool::prepare(const QJsonObject &input) const
{
    const QString name = nameIn(input);
    const QString arguments = input[u"args"].toString().trimmed();
    // This is not ReadOnlyWork, because a skill may contain commands.
    const auto run = [load = m_load, name, arguments](const SideEffectContext &context) {
        return mapFuture(load(name, arguments, context.stop), context.owner, [](const Result<QString> &text) {
            ToolOutput output = text ? ToolOutput{.text = *text} : ToolOutput::failure(text.error());
            output.endsTurn = output.report.outcome == ToolOutcome::Cancelled;
            return output;
        });
    };
    return Invocation{.subject = QString(name + u' ' + arguments).simplified(), .work = SideEffectWork{run}};
}

} // namespace systole
