#include "tests/bench/window/Frames.h"

#include "tests/bench/window/LongSession.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/diff/DiffView.h"
#include "ui/textview/TextView.h"
#include "ui/window/SessionView.h"

#include <QDialog>
#include <QElapsedTimer>
#include <QScrollBar>
#include <QTextStream>
#include <QTimer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;
using namespace systole::testing;

namespace systole::bench {
namespace {

constexpr int steps = 600;

/// Runs each step in its own timer event, so that the step is timed. By default the steps are a frame apart.
void repeat(int count, const std::function<void(int)> &step, std::chrono::milliseconds interval = 16ms)
{
    int done = 0;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    timer.callOnTimeout([&] {
        if (done < count)
            step(done);
        ++done;
    });
    timer.start(interval);
    waitUntil([&] { return done > count; });
}

void rest()
{
    repeat(60, [](int) {});
}

void waitForTurn(WindowFixture &fixture, qsizetype requests)
{
    const SessionView *session = fixture.find<SessionView>();
    waitUntil([&] { return fixture.server.requests().size() == requests && !session->status().isBusy(); });
    rest();
}

/// Most steps scroll by one wheel notch. Every twentieth drags the handle to a new position.
void scrollAbout(QScrollBar *bar, int step)
{
    bar->setValue(step % 20 == 0 ? int(bar->maximum() * std::fmod(step * 0.0309, 1)) : bar->value() - 120);
}

struct Percentiles {
    double streaming;
    double scrolling;
    double resizing;
};

Percentiles framesAt(int messages, TimedApplication &application)
{
    WindowFixture fixture;
    fixture.window->start(
        {.kind = SessionChoice::Kind::Stored, .id = storeSession(fixture.scratch, messages)});
    waitUntil([&fixture] { return fixture.find<ChatView>()->rowCount() > 0; });
    auto *chat = fixture.find<ChatView>();
    QString answer;
    for (int number = 0; number < 110; ++number)
        answer += sampleAnswer(number);
    fixture.server.add({.body = sse({{Text{answer}}}, {}, 4), .holdAt = 0});
    fixture.send(u"Go"_s);
    waitUntil([&fixture] { return fixture.server.requests().size() == 1; });
    rest();

    Percentiles found{};
    // The server sends eight deltas of four characters every 4 ms.
    found.streaming =
        application
            .timesOf([&] { repeat(4 * steps, [&fixture](int) { fixture.server.releaseEvents(8); }, 4ms); })
            .percentile99();
    fixture.press(Qt::Key_Escape);
    waitForTurn(fixture, 1);

    QScrollBar *bar = chat->verticalScrollBar();
    const auto scroll = [bar](int step) { scrollAbout(bar, step); };
    found.scrolling = application.timesOf([&] { repeat(steps, scroll); }).percentile99();
    const auto resize = [&fixture](int step) {
        fixture.window->resize(1400 - 4 * std::abs(step % 160 - 80), 860);
    };
    found.resizing = application.timesOf([&] { repeat(steps, resize); }).percentile99();
    return found;
}

void printStall(const char *name, TimedApplication &application,
                const std::function<void(WindowFixture &)> &work)
{
    WindowFixture fixture;
    fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                          R"({"permissions": {"allow": ["Bash"]}})");
    rest();
    const double stall = application.timesOf([&] { work(fixture); }).longestStall;
    QTextStream(stdout) << "longest stall, " << name << ": " << qRound(stall) << " ms" << Qt::endl;
}

/// Opens the review, steps through it in both diff styles and with its folds open, and applies it.
void review(WindowFixture &fixture, const ToolCall &edit)
{
    fixture.server.say({{edit}});
    fixture.server.say(u"Done."_s);
    fixture.send(u"Go"_s);
    fixture.openDecision();
    rest();
    auto *dialog = fixture.find<QDialog>();
    QScrollBar *bar = fixture.find<DiffView>({}, dialog)->verticalScrollBar();
    for (const Qt::Key key : {Qt::Key_U, Qt::Key_O, Qt::Key_U}) {
        repeat(30, [&fixture](int step) {
            fixture.press(std::array{Qt::Key_J, Qt::Key_R, Qt::Key_A}.at(step % 3));
        });
        repeat(30, [bar](int step) { bar->setValue(bar->maximum() / 30 * step); });
        repeat(10, [dialog](int step) { dialog->resize(1200 - 20 * step, 780); });
        repeat(1, [&fixture, key](int) { fixture.press(key); });
    }
    repeat(1, [&fixture](int) { fixture.press(Qt::Key_Return, Qt::ControlModifier); });
    waitForTurn(fixture, 2);
}

} // namespace

void measureFrames(TimedApplication &application)
{
    const Percentiles few = framesAt(100, application);
    const Percentiles many = framesAt(10'000, application);
    for (const auto &[name, figure] :
         {std::pair("streaming", &Percentiles::streaming), std::pair("scrolling", &Percentiles::scrolling),
          std::pair("resizing", &Percentiles::resizing)})
        QTextStream(stdout) << "99th-percentile frame, " << name << ": "
                            << QString::number(many.*figure, 'f', 1) << " ms at 10,000 messages, "
                            << QString::number(few.*figure, 'f', 1) << " ms at 100" << Qt::endl;
}

void measureLargeReview(TimedApplication &application)
{
    WindowFixture fixture;
    int hunks = 0;
    for (int file = 0; file < 300; ++file) {
        QByteArray text;
        for (int line = 0; line < 280; ++line) {
            const bool changes = line % 40 == 20 && hunks < (file + 1) * 2000 / 300;
            hunks += changes;
            text +=
                "int value" + QByteArray::number(line) + (changes ? " = older(1);\n" : " = compute(2);\n");
        }
        fixture.scratch.write(u"module%1/file%2.cpp"_s.arg(file / 20).arg(file), text);
    }
    fixture.click(u"mode-draft"_s);
    fixture.server.say({{bashCall(u"sed -i s/older/newer/ */*.cpp"_s)}});
    fixture.focusPrompt();
    fixture.converse(u"Go"_s, u"Done."_s);
    rest();

    QElapsedTimer opening;
    opening.start();
    fixture.openDecision();
    auto *dialog = fixture.find<QDialog>();
    dialog->repaint();
    QTextStream(stdout) << "a review of " << hunks << " hunks opens in " << opening.elapsed() << " ms"
                        << Qt::endl;
    rest();

    QScrollBar *bar = fixture.find<DiffView>({}, dialog)->verticalScrollBar();
    const auto print = [&application](const char *name, const std::function<void(int)> &step) {
        QTextStream(stdout) << "99th-percentile frame, " << name << ": "
                            << QString::number(
                                   application.timesOf([&] { repeat(steps, step); }).percentile99(), 'f', 1)
                            << " ms" << Qt::endl;
    };
    print("deciding",
          [&fixture](int step) { fixture.press(std::array{Qt::Key_J, Qt::Key_R, Qt::Key_N}.at(step % 3)); });
    print("scrolling", [bar](int step) { scrollAbout(bar, step); });
}

void measureStalls(TimedApplication &application)
{
    const QString longLine = u"call(first, \"second\", 3); "_s.repeated(40'000);
    printStall("20,000 lines with 500 hunks", application, [](WindowFixture &fixture) {
        QByteArray file;
        for (int line = 0; line < 20'000; ++line)
            file += "int value" + QByteArray::number(line)
                + (line % 40 == 0 ? " = older(1);\n" : " = compute(2);\n");
        fixture.scratch.write(u"big.cpp"_s, file);
        ToolCall edit = editCall(u"big.cpp"_s, u"older"_s, u"newer"_s);
        edit.input.insert(u"replace_all", true);
        review(fixture, edit);
    });
    printStall("a 1 MB line in a review", application, [&longLine](WindowFixture &fixture) {
        fixture.scratch.write(u"bundle.js"_s, longLine.toUtf8() + "older();\n");
        review(fixture, editCall(u"bundle.js"_s, u"older"_s, u"newer"_s));
    });
    printStall("a 1 MB line in an answer", application, [&longLine](WindowFixture &fixture) {
        for (const QString &answer : {longLine, u"```js\n%1\n```"_s.arg(longLine)}) {
            const qsizetype requests = fixture.server.requests().size();
            fixture.server.add({.body = sse({{Text{answer}}}), .holdAt = 0});
            fixture.send(u"Go"_s);
            waitUntil([&] { return fixture.server.requests().size() > requests; });
            repeat(60, [&fixture](int) { fixture.server.releaseEvents(1); }, 50ms);
            waitForTurn(fixture, requests + 1);
        }
    });
    printStall("100 MB of command output", application, [](WindowFixture &fixture) {
        fixture.server.say({{bashCall(u"seq 20000000 | head -c 100000000"_s)},
                            {bashCall(u"head -c 100000000 /dev/zero | tr '\\0' x"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        waitForTurn(fixture, 2);
    });
    printStall("cat of 100 MB in the terminal", application, [](WindowFixture &fixture) {
        fixture.press(Qt::Key_QuoteLeft, Qt::ControlModifier);
        const TextRows &rows = fixture.find<TextView>(u"terminal"_s)->rows();
        fixture.send(
            u"cat $(find /usr/include -name '*.h') > all; for i in $(seq 100); do cat all; done | head -c 100000000 > big; time cat big; echo; echo over$((6*7))"_s);
        for (bool isOver = false; !isOver;) {
            const qint64 end = rows.end;
            waitUntil([&] {
                return (isOver = rows.textOf({{rows.end - 30}, {rows.end}}).contains(u"over42"))
                    || rows.end > end;
            });
        }
    });
    printStall("100 MB of output in the viewer", application, [](WindowFixture &fixture) {
        fixture.server.say({{bashCall(u"seq 20000000 | head -c 100000000; tail -f /dev/null"_s,
                                      {{u"run_in_background"_s, true}})}});
        fixture.converse(u"Go"_s, u"Done."_s);
        fixture.press(Qt::Key_U, Qt::ControlModifier | Qt::ShiftModifier);
        const auto *view = fixture.find<TextView>(u"document"_s);
        waitUntil([view] { return view->rowCount() > 12'345'000; });
    });
}

} // namespace systole::bench
