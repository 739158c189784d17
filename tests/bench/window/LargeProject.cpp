#include "tests/bench/window/LargeProject.h"

#include "core/process/ShellVariables.h"
#include "tests/bench/BigRepository.h"
#include "tests/bench/Timing.h"
#include "tests/bench/window/LongSession.h"
#include "tests/ui/WindowFixture.h"
#include "ui/changes/RewindDialog.h"
#include "ui/composer/CompletionList.h"
#include "ui/review/ReviewDialog.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QTextStream>

using namespace Qt::StringLiterals;
using namespace systole::testing;

namespace systole::bench {
namespace {

class Actions
{
public:
    Actions(TimedApplication &application, const QString &repository)
        : m_application(application)
    {
        if (repository.isEmpty())
            makeRepository(m_fixture.scratch, 50'000);
        else
            m_fixture.scratch.shell(
                u"git clone -q %1 . && sleep 1 && git status && sync"_s.arg(shellQuoted(repository)));
        m_fixture.scratch.write(u"0/quince_notes.txt"_s, {});
        m_fixture.restart();
        m_fixture.waitUntilOpen();
    }

    void complete()
    {
        for (const char *name : {"the first @ completion", "a later @ completion"}) {
            time(name, [this] {
                m_fixture.type(u"@quincenot"_s);
                const auto *list = m_fixture.find<CompletionList>();
                waitUntil(
                    [list] { return list->count() > 0 && list->item(0)->text().contains(u"quince_notes"); });
            });
            m_fixture.press(Qt::Key_A, Qt::ControlModifier);
            m_fixture.press(Qt::Key_Delete);
        }
    }

    void search()
    {
        turn(bashCall(u"true"_s));
        time("a turn with Grep", [this] { turn(call(u"Grep"_s, json("{'pattern': 'quince'}"))); });
        time("a turn with Glob", [this] { turn(call(u"Glob"_s, json("{'pattern': '**/quince*'}"))); });
    }

    void draft()
    {
        time("switching to Draft", [this] { switchMode(u"mode-draft"_s); });
        time("a turn that changes 500 files in the draft", [this] {
            turn(bashCall(
                u"git ls-files -z '*.c' '*.cpp' | head -z -n 500 | xargs -0 sed -i '1i // Checked.'"_s));
        });
        time("opening its review", [this] { m_fixture.openDecision(); });
        m_fixture.find<ReviewDialog>()->arm();
        time("applying it", [this] {
            m_fixture.click(u"approve"_s);
            waitUntil([this] { return !m_fixture.visible<QDialog>(); });
        });
        m_fixture.focusPrompt();
        time("opening Rewind", [this] {
            m_fixture.send(u"/rewind"_s);
            const auto *files = m_fixture.find<QListWidget>(u"files"_s, m_fixture.find<RewindDialog>());
            waitUntil([files] { return files->count() > 0; });
        });
        m_fixture.waitForKeyboard(m_fixture.find<RewindDialog>());
        m_fixture.find<RewindDialog>()->arm();
        time("rewinding the 500 files", [this] {
            m_fixture.press(Qt::Key_Return, Qt::ControlModifier);
            m_fixture.waitForChat(u"files rewound"_s);
        });
        time("leaving Draft", [this] { switchMode(u"mode-default"_s); });
    }

    void sessions()
    {
        for (int count = 0; count < 2000; ++count)
            storeSession(m_fixture.scratch, 100);
        time("opening the window with 2,000 sessions", [this] {
            m_fixture.restart();
            waitUntil([this] { return m_fixture.listed(u"Now do step 0, and keep the tests green."_s); });
        });
        time("searching them in vain", [this] {
            m_fixture.press(Qt::Key_K, Qt::ControlModifier);
            m_fixture.type(u"medlar"_s);
            m_fixture.find<QWidget>(u"noSessions"_s);
        });
        m_fixture.press(Qt::Key_Escape);
        for (int count = 0; count < 10; ++count) {
            const SessionView *former = m_fixture.find<SessionView>();
            m_fixture.press(Qt::Key_N, Qt::ControlModifier);
            waitUntil([&] { return m_fixture.find<SessionView>() != former; });
            m_fixture.focusPrompt();
            turn(bashCall(u"sh -c true"_s));
        }
        time("quitting with ten sessions", [this] { m_fixture.window.reset(); });
    }

private:
    void time(const char *name, const std::function<void()> &work)
    {
        double total = 0;
        const double stall = m_application.timesOf([&] { total = millisecondsOf(work); }).longestStall;
        QTextStream(stdout) << name << ": " << qRound(total) << " ms, longest stall " << qRound(stall)
                            << " ms" << Qt::endl;
    }

    void turn(const ToolCall &toolCall)
    {
        m_fixture.server.say({{toolCall}});
        m_fixture.converse(u"Go"_s, u"Done %1."_s.arg(++m_turns));
    }

    /// The button reacts at once, so only a turn shows that the session has followed.
    void switchMode(const QString &button)
    {
        m_fixture.click(button);
        m_fixture.focusPrompt();
        m_fixture.converse(u"Go"_s, u"Done %1."_s.arg(++m_turns));
    }

    TimedApplication &m_application;
    WindowFixture m_fixture;
    int m_turns = 0;
};

} // namespace

void measureLargeProject(TimedApplication &application, const QString &repository)
{
    Actions actions(application, repository);
    actions.complete();
    actions.search();
    actions.draft();
    actions.sessions();
}

} // namespace systole::bench
