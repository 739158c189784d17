// usage: fuzzer PARSER CORPUS_FOLDER [libFuzzer's options]

#include "core/platform/Files.h"
#include "tests/fuzz/Parsers.h"

#include <QCoreApplication>

using namespace systole;
using namespace systole::testing;

namespace {

Parser chosen;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's own names.
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static int count = *argc;
    static const QCoreApplication application(count, *argv);
    const QStringList arguments = QCoreApplication::arguments();
    const QList<Parser> parsers = Parser::all();
    const auto parser = std::ranges::find(parsers, arguments.value(1), &Parser::name);
    if (parser == parsers.end() || arguments.size() < 3 || !makePrivateFolder(arguments[2]))
        qFatal("usage: fuzzer PARSER CORPUS_FOLDER [OPTIONS]. docs/development.md lists the parsers.");
    chosen = *parser;
    for (const QByteArray &seed : std::as_const(chosen.seeds))
        std::ignore = saveFile(arguments[2] + u'/' + digestOf(seed), seed);
    (*argv)[1] = (*argv)[0]; // The remaining arguments go to libFuzzer.
    --*argc;
    ++*argv;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chosen.feed(QByteArrayView(data, qsizetype(size)).toByteArray());
    return 0;
}
// NOLINTEND(readability-identifier-naming)
