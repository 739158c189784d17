#include "tests/support/ScriptedMcp.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <iostream>

/// ScriptedMcp on standard input and output. It logs each method, and prints a line that is no message.
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    systole::testing::ScriptedMcp server(QCoreApplication::arguments().value(1));
    std::cout << "Welcome\r\n";
    for (std::string line; std::getline(std::cin, line);) {
        const QJsonObject message = QJsonDocument::fromJson(QByteArray::fromStdString(line)).object();
        std::cerr << "got " + message[u"method"].toString().toStdString() + '\n';
        const auto answers = server.answer(message);
        if (!answers)
            return 3;
        for (const QByteArray &answer : *answers)
            std::cout << answer.toStdString() << '\n' << std::flush;
    }
    return 0;
}
