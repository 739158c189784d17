#include "core/tools/TodoWriteTool.h"

#include "core/base/Async.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {

TodoWriteTool::TodoWriteTool()
    : BuiltInTool(u"TodoWrite"_s, ToolKind::Todo)
{
}

QList<Todo> TodoWriteTool::todosIn(const QJsonObject &input)
{
    QList<Todo> todos;
    for (const QJsonValue item : input[u"todos"].toArray())
        todos.append({item[u"content"].toString(),
                      todoStatusNames.value(item[u"status"].toString()).value_or(Todo::Status::Pending)});
    return todos;
}

Result<Invocation> TodoWriteTool::prepare(const QJsonObject &input) const
{
    const QList<Todo> todos = todosIn(input);
    const qsizetype done = std::ranges::count(todos, Todo::Status::Completed, &Todo::status);
    const ToolOutput output{.text = u"The list is updated: %1 of %2 done."_s.arg(done).arg(todos.size()),
                            .todos = todos};
    return Invocation{.work =
                          ReadOnlyWork{[output](const ReadOnlyContext &) { return readyFuture(output); }}};
}

} // namespace systole
