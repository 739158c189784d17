#pragma once

#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"

#include <QProcess>

namespace systole::testing {

/// Runs the real systole executable in a scratch project, against a scripted server.
class Program
{
public:
    Program();

    void start(const QStringList &arguments, const QByteArray &input = {});

    /// Waits for the process to end, and returns its exit code, or -1 if it crashed.
    int finish();
    int run(const QStringList &arguments, const QByteArray &input = {});

    /// Runs -p against a model that makes the calls, one in each response, and then says "Done.".
    int ask(const QString &prompt, const QList<ToolCall> &calls = {}, const QStringList &flags = {});
    /// Runs -p in draft mode against a model that makes the calls, and returns the session's id.
    QString draft(const QList<ToolCall> &calls);

    /// Returns the body of the conversation's request at `index`, or of the last request by default.
    QString sent(qsizetype index = -1) const;
    QStringList results() const { return server.requests().last().results(); }

    /// Returns the lines of JSON output that have this "type".
    QList<QJsonObject> lines(const QString &type) const;

    Scratch scratch;
    SseServer server;
    const QString key = QStringLiteral("sk-scripted-key");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QProcess process;
    QString output;
    QString errors;
};

} // namespace systole::testing
