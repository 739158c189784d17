#include "tests/bench/window/Remote.h"

#include "tests/bench/Timing.h"
#include "tests/bench/window/LongSession.h"
#include "tests/support/SshHost.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/textview/TerminalView.h"
#include "ui/window/SessionView.h"

#include <QTextStream>

using namespace Qt::StringLiterals;
using namespace systole::testing;

namespace systole::bench {
namespace {

void printRemoteTime(const char *name, TimedApplication &application, const std::function<void()> &work)
{
    double time = 0;
    const double stall = application.timesOf([&] { time = millisecondsOf(work); }).longestStall;
    QTextStream(stdout) << "remote, " << name << ": " << qRound(time) << " ms, longest stall "
                        << qRound(stall) << " ms" << Qt::endl;
}

void connectTo(const SshHost &box, WindowFixture &fixture)
{
    fixture.window->openFromOutside({.folder = box.folder()}, {});
    waitUntil([&] { return !fixture.find<SessionView>()->status().host.isEmpty(); });
}

void measureOpening(TimedApplication &application, WindowFixture &fixture, const QString &id)
{
    const auto rows = [&] {
        return fixture.find<SessionView>()->sessionId() == id ? fixture.find<ChatView>()->rowCount() : 0;
    };
    printRemoteTime("to the end of 10,000 messages", application, [&] {
        fixture.window->openFromOutside({.kind = SessionChoice::Kind::Stored, .id = id}, {});
        waitUntil([&] { return rows() > 0; });
    });
    printRemoteTime("from there until all have come", application,
                    [&] { waitUntil([&] { return rows() > 5000; }); });
}

void measureTerminal(TimedApplication &application, WindowFixture &fixture)
{
    fixture.find<SessionView>()->run(SessionCommand::Terminal);
    auto *terminal = fixture.find<TerminalView>();
    const auto shows = [terminal](const QString &text) {
        const TextRows rows = terminal->rows();
        return rows.textOf({{std::max(rows.first, rows.end - 50), 0}, {rows.end - 1, 0}}).contains(text);
    };
    emit terminal->inputMade(TerminalKey{.text = u"yes a line that never stops coming; echo $((6*7))\n"_s});
    waitUntil([&] { return terminal->rows().end > 1'000'000; });
    printRemoteTime("from Ctrl+C in a flooded terminal to the next command's output", application, [&] {
        emit terminal->inputMade(TerminalKey{Qt::Key_C, Qt::ControlModifier, u"\x03"_s});
        emit terminal->inputMade(TerminalKey{.text = u"echo $((6*7))\n"_s});
        waitUntil([&] { return shows(u"42"_s); });
    });
}

} // namespace

void measureRemote(TimedApplication &application)
{
    SshHost box;
    const QString id = u"box:"_s + storeSession(box.scratch, 10'000);
    box.network->setDelay(Milliseconds(150));
    WindowFixture first;
    printRemoteTime("connecting, and opening a new session", application, [&] { connectTo(box, first); });
    measureOpening(application, first, id);

    QTextStream(stdout) << "remote, a second window takes that session over" << Qt::endl;
    WindowFixture second;
    connectTo(box, second);
    measureOpening(application, second, id);
    second.focusPrompt();
    printRemoteTime("typing 200 characters", application, [&] { second.type(QString(200, u'a')); });
    measureTerminal(application, second);
}

} // namespace systole::bench
