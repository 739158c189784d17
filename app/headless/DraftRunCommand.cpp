#include "app/headless/DraftRunCommand.h"

#include "app/environment/SignalWatcher.h"
#include "app/headless/Console.h"
#include "app/headless/DraftCommand.h"
#include "core/base/Paths.h"
#include "core/git/GitRepository.h"
#include "core/platform/RunProcess.h"
#include "core/store/DraftRun.h"
#include "core/terminal/UserPrograms.h"

#include <QDir>

#include <csignal>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// As for `env` and `timeout`, this code says that the wrapper has failed, and not the program.
constexpr int ownFailureCode = 125;

class DraftRunCommand
{
    Q_DECLARE_TR_FUNCTIONS(DraftRunCommand)
};

int runOnThisTerminal(const ProcessSpec &spec)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    configureProcess(process, spec, [] { std::signal(SIGQUIT, SIG_DFL); }, ProcessSession::Inherited);
    // The terminal sends Ctrl+C and Ctrl+\ to the program too, and Systole has to outlast the program.
    std::signal(SIGQUIT, SIG_IGN);
    const SignalWatcher signalWatcher;
    QObject::connect(&signalWatcher, &SignalWatcher::received, &process, [&process](int number) {
        if (number != SIGINT && process.processId() > 0)
            ::kill(pid_t(process.processId()), number);
    });
    QObject::connect(&process, &QProcess::finished, qApp, &QCoreApplication::quit);
    process.start();
    if (!process.waitForStarted()) {
        printNote(startFailure(process).message);
        return ownFailureCode;
    }
    QCoreApplication::exec();
    return exitCodeOf(process);
}

/// A program that is started in a subfolder may well write to the rest of its repository.
QString folderToCover(const QString &here, const Locations &locations)
{
    const auto repository = GitRepository::find(here);
    const QString top = repository ? repository->workingTree() : QString();
    return top.isEmpty() || isWithin(locations.home, top) ? here : top;
}

} // namespace

int runInDraft(const DraftCommandLine &command, const Locations &locations)
{
    const QString here = QDir::current().canonicalPath();
    const bool isNew = command.sessionId.isEmpty();
    const auto run =
        DraftRun::begin(isNew ? SessionChoice{.folder = folderToCover(here, locations)}
                              : SessionChoice{.kind = SessionChoice::Kind::Stored, .id = command.sessionId},
                        command.program, locations);
    if (!run) {
        printNote(run.error().message);
        return ownFailureCode;
    }
    DraftRun &draft = **run;
    UserPrograms programs;
    // QProcess would look for the program among the real files, but `env` looks in the draft.
    const int exitCode = runOnThisTerminal(
        programs.prepared({findHelper(u"env"_s, draft.root()), QStringList{u"--"_s} + command.program,
                           isWithin(here, draft.root()) ? here : draft.root(),
                           QProcessEnvironment::systemEnvironment(), draft.overlay()}));
    if (draft.endLeftovers())
        printNote(DraftRunCommand::tr("The processes that the program left running were ended. An editor "
                                      "must wait for its window, as with: code --wait ."));

    const auto review = draft.finish();
    const QString note =
        review ? draftNote(*review, draft.root(), draft.sessionId()) : review.error().message;
    printNote(note.isEmpty() ? DraftRunCommand::tr("The draft holds no changes.") : note);
    if (isNew)
        printLine(draft.sessionId().toLatin1());
    return exitCode;
}

} // namespace systole
