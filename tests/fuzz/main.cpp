#include "core/base/Files.h"
#include "tests/fuzz/Parsers.h"

#include <QCoreApplication>

using namespace systole;
using namespace systole::testing;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name.
extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*feed)(const uint8_t *data, size_t size));

/// usage: fuzzer PARSER CORPUS_FOLDER [libFuzzer's options]
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    static const QList<Parser> parsers = Parser::all();
    static const auto parser = std::ranges::find(parsers, arguments.value(1), &Parser::name);
    if (parser == parsers.end() || arguments.size() < 3 || !makePrivateFolder(arguments[2]))
        qFatal("usage: fuzzer sse|adapters|transcript|rules|mcp CORPUS_FOLDER [OPTIONS]");
    for (const QByteArray &seed : parser->seeds)
        std::ignore = saveFile(arguments[2] + u'/' + digestOf(seed), seed);

    --argc;
    ++argv;
    return LLVMFuzzerRunDriver(&argc, &argv, [](const uint8_t *data, size_t size) {
        parser->feed(QByteArrayView(data, qsizetype(size)).toByteArray());
        return 0;
    });
}
