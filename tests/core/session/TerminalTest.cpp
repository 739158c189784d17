#include "tests/core/session/SessionFixture.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"

#include <QDir>

#include <csignal>

using namespace systole;
using namespace systole::testing;

namespace {

/// A session with bash in a terminal.
struct TerminalFixture : SessionFixture {
    explicit TerminalFixture(const QByteArray &settings = "{}")
    {
        scratch.write(u"a.txt"_s, "one\n");
        scratch.shell(u"git init -q && git add a.txt"_s);
        open(settings);
        info = ask(request::OpenTerminal()).value();
        enter(u"PS1='ready$ '; clear"_s);
        waitUntil([this] { return screen() == u"ready$"; });
    }

    void send(const TerminalInput &input) { QVERIFY(ask(request::SendToTerminal{info.id, input})); }
    void type(const QString &text) { send(TerminalKey{.text = text}); }
    void enter(const QString &line) { type(line + u'\r'); }
    void pressControl(Qt::Key key) { send(TerminalKey{key, Qt::ControlModifier}); }

    TerminalFrame frame() const
    {
        return eventsOf<TerminalUpdated>().value(eventsOf<TerminalUpdated>().size() - 1).frame;
    }
    QString screen() const
    {
        QString text;
        for (const TerminalLine &line : frame().screen)
            text += line.text() + (line.wraps ? QString() : u"\n"_s);
        return text.trimmed();
    }
    void waitForScreen(const QString &part) const
    {
        waitUntil([&] { return screen().contains(part); });
    }
    void waitForProgram(const QString &name) const
    {
        waitUntil([&] { return frame().program == name; });
    }

    TerminalInfo info;
};

const QByteArray startsInDraft = "{'permissions': {'defaultMode': 'draft'}}";

/// Returns the process id of the emulator that this process has started.
pid_t emulatorProcess()
{
    for (const QString &name : QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs)) {
        QFile status(u"/proc/%1/stat"_s.arg(name));
        const QByteArrayList fields =
            status.open(QIODevice::ReadOnly) ? status.readAll().split(' ') : QByteArrayList();
        if (fields.value(1).startsWith("(systole-term") && fields.value(3).toInt() == ::getpid())
            return name.toInt();
    }
    qFatal("No emulator runs");
}

/// Tests the terminal through a real pseudo-terminal, and the commands that the user runs with "!".
class TerminalTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }
    void initTestCase() { qputenv("SHELL", "/bin/bash"); }

    void theLoginShellRunsInTheProjectAndTheModelSeesNothing()
    {
        TerminalFixture fixture;
        QCOMPARE(fixture.info.place, Place::Project);
        fixture.enter(u"shopt -q login_shell && cat a.txt && echo $TERM hidden$((6*7))"_s);
        fixture.waitForScreen(u"one\nxterm-256color hidden42"_s);
        fixture.runTurn();
        VERIFY_LACKS(QString::fromUtf8(fixture.server.requests().last().bytes), u"hidden"_s);
        fixture.enter(u"exit 3"_s);
        QCOMPARE(fixture.next<TerminalEnded>().exitCode, 3);
        QVERIFY(!fixture.ask(request::SendToTerminal{fixture.info.id, TerminalKey()}));
    }

    void jobControlAndResizingWork()
    {
        TerminalFixture fixture;
        fixture.enter(u"tail -f /dev/null"_s);
        fixture.waitForProgram(u"tail"_s);
        fixture.pressControl(Qt::Key_Z);
        fixture.waitForScreen(u"Stopped"_s);
        fixture.enter(u"echo back$((6*7))"_s);
        fixture.waitForScreen(u"back42"_s);
        fixture.waitForProgram(u"tail"_s); // A suspended editor may hold unsaved work.
        fixture.enter(u"kill -KILL %1"_s);
        fixture.waitForProgram({});
        fixture.send(TerminalSize{30, 100});
        fixture.enter(u"stty size"_s);
        fixture.waitForScreen(u"30 100"_s);
        QCOMPARE(fixture.frame().screen.size(), 30);
    }

    void endlessOutputCanBeInterrupted()
    {
        TerminalFixture fixture;
        fixture.enter(u"yes"_s);
        waitUntil([&] { return fixture.frame().screenLine > TerminalFrame::maxScrollback; });
        fixture.pressControl(Qt::Key_C);
        fixture.waitForScreen(u"ready$"_s);
        QCOMPARE(fixture.frame().screenLine - fixture.frame().oldestLine, TerminalFrame::maxScrollback);
    }

    void vimTakesAPasteAndGivesTheScreenBack()
    {
        TerminalFixture fixture;
        fixture.enter(u"echo before; vim --clean -c 'set autoindent' a.txt"_s);
        fixture.waitForScreen(u"\"a.txt\""_s);
        QVERIFY(fixture.frame().isAlternateScreen);
        fixture.type(u"o"_s);
        fixture.waitForScreen(u"INSERT"_s);
        fixture.send(TerminalPaste{u"  漢字\n  two"_s});
        fixture.waitForScreen(u"  two"_s);
        fixture.pressControl(Qt::Key_C);
        waitUntil([&] { return !fixture.screen().contains(u"INSERT"); });
        fixture.enter(u":wq"_s);
        fixture.waitForScreen(u"\nbefore\nready$"_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "one\n  漢字\n  two\n");
    }

    void aCrashOfTheEmulatorCostsNeitherTheShellNorTheScrollback()
    {
        TerminalFixture fixture;
        fixture.enter(u"KEPT=$((6*7)); echo set$KEPT"_s);
        fixture.waitForScreen(u"set42"_s);
        const TerminalFrame before = fixture.frame();
        ::kill(emulatorProcess(), SIGKILL);
        waitUntil([&] { return fixture.frame().screenLine == before.screenLine + before.screen.size(); });
        QCOMPARE(fixture.frame().oldestLine, before.oldestLine);
        fixture.enter(u"echo still$KEPT"_s);
        fixture.waitForScreen(u"still42"_s);
    }

    void closingTheSessionHangsUp()
    {
        TerminalFixture fixture;
        fixture.enter(sleeper(u"../outside/lock"_s));
        const QString lock = fixture.scratch.path(u"../outside/lock"_s);
        waitUntil([&] { return isRunning(lock); });
        fixture.session.reset();
        waitUntil([&] { return !isRunning(lock); });
    }

    void inADraftTheShellsChangesComeToTheReview()
    {
        TerminalFixture fixture(startsInDraft);
        QCOMPARE(fixture.info.place, Place::Draft);
        fixture.enter(u"sed -i s/one/two/ a.txt; git add a.txt"_s);
        fixture.waitForScreen(u"Read-only file system"_s);
        while (fixture.next<DraftChanged>().files == 0) {}
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "one\n");
        QCOMPARE(fixture.ask(request::ViewFile{u"a.txt"_s})->text, "two\n");
        QCOMPARE(fixture.ask(request::ViewFile{u"a.txt"_s})->place, Place::Draft);
    }

    void aDraftsProgramsEndWithItAndKeepItFromBeingLeft()
    {
        TerminalFixture fixture(startsInDraft);
        const QString lock = fixture.scratch.path(u"../outside/lock"_s);
        fixture.enter(u"setsid -f flock ../outside/lock tail -f /dev/null; cat"_s);
        fixture.waitForProgram(u"cat"_s);
        waitUntil([&] { return isRunning(lock); });
        QVERIFY(fixture.ask(request::SetMode{PermissionMode::Default}));
        VERIFY_CONTAINS(fixture.next<Warning>().text, u"cat still runs"_s);

        QVERIFY(fixture.ask(request::DiscardDraft()));
        fixture.next<TerminalEnded>();
        QVERIFY(!isRunning(lock));
    }

    void tmuxInADraftHasAServerOfItsOwn()
    {
        TerminalFixture fixture(startsInDraft);
        fixture.enter(u"tmux new 'echo two > a.txt; echo $TMUX; cat' \\; split-window -h cat"_s);
        fixture.waitForScreen(u"│"_s);
        fixture.waitForScreen(u"/tmux-"_s);
        VERIFY_LACKS(fixture.screen(), u"/tmp/tmux-"_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "one\n");
    }

    void aUsersCommandRunsAtOnceAndGoesWithTheNextRequest()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'deny': ['Bash']}}");
        fixture.runTurn();
        QVERIFY(fixture.ask(request::RunCommand{u"echo made > x; echo out$((6*7)); exit 2"_s}));
        while (!fixture.next<UserCommandUpdated>().report) {}
        QCOMPARE(fixture.scratch.read(u"x"_s), "made\n");
        QCOMPARE(fixture.server.requests().size(), 1);

        fixture.reopen();
        const auto history = fixture.eventsOf<HistoryLoaded>().last().events;
        QVERIFY(std::ranges::any_of(*history, [](const Event &event) {
            return event.as<UserCommandUpdated>() && event.as<UserCommandUpdated>()->output == u"out42\n";
        }));
        fixture.runTurn();
        const QString sent = QString::fromUtf8(fixture.server.requests().last().bytes);
        VERIFY_CONTAINS(sent, u"out42"_s);
        VERIFY_CONTAINS(sent, u"exit code 2"_s);
    }

    void aUsersCommandStaysInTheDraftAndCanBeStopped()
    {
        SessionFixture fixture;
        fixture.open(startsInDraft);
        QVERIFY(fixture.ask(request::RunCommand{u"echo made > x; echo started; tail -f /dev/null"_s}));
        while (fixture.next<UserCommandUpdated>().output.isEmpty()) {}
        QVERIFY(fixture.ask(request::Stop()));
        QCOMPARE(fixture.next<UserCommandUpdated>().report->outcome, ToolOutcome::Cancelled);
        while (fixture.next<DraftChanged>().files == 0) {}
        QVERIFY(!fixture.scratch.exists(u"x"_s));
    }

    void aPromptHookCanWithholdACommandsOutput()
    {
        SessionFixture fixture;
        fixture.addHook(u"UserPromptSubmit"_s, u"! grep -q secret42 || exit 2"_s);
        fixture.open();
        QVERIFY(fixture.ask(request::RunCommand{u"echo secret$((6*7))"_s}));
        VERIFY_CONTAINS(fixture.next<Warning>().text, u"does not get"_s);
        fixture.runTurn();
        VERIFY_LACKS(QString::fromUtf8(fixture.server.requests().last().bytes), u"secret42"_s);
    }

    void aPromptThatStartsWithAnExclamationMarkIsNeverRun()
    {
        SessionFixture fixture;
        fixture.open();
        fixture.server.say(u"Done."_s);
        fixture.submit(u"!touch x"_s);
        fixture.next<TurnEnded>();
        QVERIFY(!fixture.scratch.exists(u"x"_s));
    }
};

SYSTOLE_TEST(TerminalTest)

} // namespace

#include "TerminalTest.moc"
