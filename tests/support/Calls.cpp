#include "tests/support/Calls.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QJsonObject with(QJsonObject object, const QString &key, const QString &value)
{
    object.insert(key, value);
    return object;
}

} // namespace

ToolCall call(const QString &tool, const QJsonObject &input)
{
    static int count = 0;
    return {u"call_%1"_s.arg(++count), tool, input};
}

ToolCall readCall(const QString &path, const QJsonObject &more)
{
    return call(u"Read"_s, with(more, u"file_path"_s, path));
}

ToolCall editCall(const QString &path, const QString &oldText, const QString &newText)
{
    return call(u"Edit"_s, {{u"file_path"_s, path}, {u"old_string"_s, oldText}, {u"new_string"_s, newText}});
}

ToolCall writeCall(const QString &path, const QString &content)
{
    return call(u"Write"_s, {{u"file_path"_s, path}, {u"content"_s, content}});
}

ToolCall bashCall(const QString &command, const QJsonObject &more)
{
    return call(u"Bash"_s, with(more, u"command"_s, command));
}

ToolCall realBashCall(const QString &command)
{
    return bashCall(command, {{u"no_trial"_s, true}});
}

ToolCall agentCall(const QString &prompt, const QString &kind, bool inBackground)
{
    return call(u"Agent"_s,
                {{u"description"_s, u"A task"_s},
                 {u"prompt"_s, prompt},
                 {u"subagent_type"_s, kind},
                 {u"run_in_background"_s, inBackground}});
}

ToolCall teammateCall(const QString &name, const QString &prompt)
{
    return call(u"Agent"_s,
                {{u"name"_s, name}, {u"description"_s, u"Work as "_s + name}, {u"prompt"_s, prompt}});
}

ToolCall messageCall(const QString &to, const QString &text)
{
    return call(u"SendMessage"_s, {{u"to"_s, to}, {u"message"_s, text}});
}

QJsonObject json(QByteArray text)
{
    const QJsonDocument document = QJsonDocument::fromJson(text.replace('\'', '"'));
    if (!document.isObject())
        qFatal("Not a JSON object: %s", text.constData());
    return document.object();
}

} // namespace systole::testing
