#include "app/headless/DoctorCommand.h"

#include "app/headless/Console.h"
#include "core/base/Async.h"

#include <QDir>
#include <QTextStream>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Prints the diagnoses, and returns the exit code that they call for.
int print(const Diagnoses &diagnoses)
{
    const bool isPrinted = printLine(safeForTerminal(reportOf(diagnoses)).toUtf8());
    return isPrinted && std::ranges::count(diagnoses, Diagnosis::State::Failed, &Diagnosis::state) == 0 ? 0
                                                                                                        : 1;
}

bool askForConsent(const QString &offer)
{
    if (!::isatty(STDIN_FILENO)) {
        printNote(CommandLine::tr("%1 Add --live to play it.").arg(offer));
        return false;
    }
    printNote(CommandLine::tr("%1 Play it? [y/N]").arg(offer));
    return QTextStream(stdin).readLine().trimmed().startsWith(u'y', Qt::CaseInsensitive);
}

} // namespace

QFuture<int> runDoctorCommand(const DoctorCommandLine &command, Backend &backend, QObject *context)
{
    const QString root = QDir::currentPath();
    return chainFuture(backend.readSettings(root), context, [=, &backend](const Result<Settings> &settings) {
        // With faulty settings, the provider is only a guess, so it is neither checked nor asked.
        const Provider provider = settings.value_or(Settings()).chosenProvider();
        return chainFuture(
            backend.checkSetUp(root, settings ? std::optional(provider) : std::nullopt), context,
            [=, &backend](const Diagnoses &diagnoses) {
                const int code = print(diagnoses);

                if (!settings
                    || !(command.isLive
                         || askForConsent(safeForTerminal(backend.testConversationOffer(provider)))))
                    return readyFuture(code);
                return mapFuture(backend.playTestConversation(provider, context), context,
                                 [code](const Diagnoses &played) { return std::max(code, print(played)); });
            });
    });
}

} // namespace systole
