#pragma once

#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"

#include <QProcess>

namespace systole::testing {

/// The real executable, in a scratch project with a scripted server.
class Program
{
public:
    Program();

    void start(const QStringList &arguments, const QByteArray &input = {});

    /// Waits for the exit code.
    int finish();
    int run(const QStringList &arguments, const QByteArray &input = {});

    /// Runs -p against a model that makes the calls, one in each response, and then says "Done.".
    int ask(const QString &prompt, const QList<ToolCall> &calls = {}, const QStringList &flags = {});
    /// Runs -p in draft mode against a model that makes the calls, and returns the session's id.
    QString draft(const QList<ToolCall> &calls);

    /// The body of one of the conversation's requests, or of the last.
    QString sent(qsizetype index = -1) const;
    QStringList results() const { return server.requests().last().results(); }

    /// The lines of JSON output that have this "type".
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
