#include "app/headless/Console.h"

#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QFile>

#include <cstdio>

#include <poll.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxPipedBytes = 4 << 20;
constexpr int inputNoticeDelayMs = 3000;

bool writeLine(std::FILE *stream, const QByteArray &line)
{
    std::fwrite(line.constData(), 1, line.size(), stream);
    std::fputc('\n', stream);
    return std::fflush(stream) == 0;
}

} // namespace

bool printLine(const QByteArray &line)
{
    return writeLine(stdout, line);
}

void printNote(const QString &text)
{
    writeLine(stderr, "systole: " + safeForTerminal(text).toUtf8());
}

Result<QString> readPipedInput()
{
    QFile input;
    if (::isatty(STDIN_FILENO) || !input.open(stdin, QIODevice::ReadOnly))
        return {};
    if (pollfd waiting{STDIN_FILENO, POLLIN, 0}; ::poll(&waiting, 1, inputNoticeDelayMs) == 0)
        printNote(QCoreApplication::translate("Console",
                                              "Waiting for piped input. If there is none, add </dev/null."));
    const QByteArray bytes = input.read(maxPipedBytes + 1);
    if (bytes.size() > maxPipedBytes)
        return fail(
            ErrorKind::TooLarge,
            QCoreApplication::translate(
                "Console",
                "The piped input is larger than %1 MiB. Save it to a file, and name that in the prompt.")
                .arg(maxPipedBytes >> 20));
    QString text = decodeText(bytes).replace(u"\r\n"_s, u"\n"_s);
    if (text.contains(QChar::Null))
        return fail(ErrorKind::NotText,
                    QCoreApplication::translate("Console", "The piped input is binary, not text."));
    return text;
}

QString safeForTerminal(QString text)
{
    return text.removeIf([](QChar character) {
        return character.category() == QChar::Other_Control && character != u'\n' && character != u'\t';
    });
}

} // namespace systole
