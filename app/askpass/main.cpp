// ssh starts this program to ask the user something. It passes the question to the window, and prints the
// answer.

#include "core/base/StreamMessages.h"

#include <QCoreApplication>
#include <QLocalSocket>

#include <cstdio>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QLocalSocket window;
    window.connectToServer(qEnvironmentVariable("SYSTOLE_ASKPASS_SOCKET"));
    if (!window.waitForConnected())
        return 1;
    systole::sendMessage(
        window,
        QStringList{QCoreApplication::arguments().value(1), qEnvironmentVariable("SSH_ASKPASS_PROMPT")});
    while (window.waitForReadyRead(-1)) {
        if (const auto answer = systole::receiveMessage<QString>(window))
            return std::puts(answer->toUtf8().constData()) < 0 ? 1 : 0;
    }
    return 1;
}
