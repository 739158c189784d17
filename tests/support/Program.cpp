#include "tests/support/Program.h"

#include "tests/support/Waiting.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole::testing {

Program::Program()
{
    environment.insert(u"HOME"_s, scratch.locations().home);
    environment.insert(u"ANTHROPIC_API_KEY"_s, key);
    environment.insert(u"ANTHROPIC_BASE_URL"_s, server.url().toString());
    environment.remove(u"QT_QPA_PLATFORM"_s);
}

void Program::start(const QStringList &arguments, const QByteArray &input)
{
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratch.root());
    process.start(QCoreApplication::applicationDirPath() + u"/systole"_s, arguments);
    process.write(input);
    process.closeWriteChannel();
}

int Program::finish()
{
    waitUntil([this] { return process.state() == QProcess::NotRunning; });
    output = QString::fromUtf8(process.readAllStandardOutput());
    errors = QString::fromUtf8(process.readAllStandardError());
    return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

int Program::run(const QStringList &arguments, const QByteArray &input)
{
    start(arguments, input);
    return finish();
}

int Program::ask(const QString &prompt, const QList<ToolCall> &calls, const QStringList &flags)
{
    for (const ToolCall &each : calls)
        server.say({{each}});
    server.say(u"Done."_s);
    return run(QStringList{u"-p"_s, prompt} + flags);
}

QString Program::draft(const QList<ToolCall> &calls)
{
    if (ask(u"Go"_s, calls, {u"--output-format=stream-json"_s, u"--permission-mode=draft"_s}) != 0)
        qFatal("%s", qPrintable(errors));
    return lines(u"result"_s).first().value(u"session_id").toString();
}

QString Program::sent(qsizetype index) const
{
    return QString::fromUtf8((index < 0 ? server.requests().last() : server.requests().at(index)).bytes);
}

QList<QJsonObject> Program::lines(const QString &type) const
{
    QList<QJsonObject> found;
    for (const QString &line : output.split(u'\n', Qt::SkipEmptyParts)) {
        const QJsonDocument document = QJsonDocument::fromJson(line.toUtf8());
        if (!document.isObject())
            qFatal("Not a line of JSON: %s", qPrintable(line));
        if (document[u"type"].toString() == type)
            found.append(document.object());
    }
    return found;
}

} // namespace systole::testing
