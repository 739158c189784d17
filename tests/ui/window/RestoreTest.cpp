#include "app/environment/SingleInstance.h"
#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/composer/ModelPicker.h"
#include "ui/review/ReviewDialog.h"
#include "ui/window/SessionStack.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTreeWidget>
#include <QtConcurrentRun>

using namespace systole;
using namespace systole::testing;

namespace {

struct MainWindowFixture : WindowFixture {
    MainWindowFixture()
    {
        role = MainWindow::Role::Main;
        restart();
    }

    SessionStack &stack() const { return *window->findChild<SessionStack *>(); }

    void newSession()
    {
        const qsizetype count = stack().sessions().size();
        press(Qt::Key_N, Qt::ControlModifier);
        waitUntil([&] { return stack().sessions().size() > count; });
        focusPrompt();
    }

    /// Sends a prompt whose answer pauses until the server is released.
    void startHeldTurn(const QString &prompt)
    {
        const qsizetype count = server.requests().size();
        server.add({.body = sse({{Text{u"Late."_s}}}), .holdAt = 0});
        send(prompt);
        waitUntil([&] { return server.requests().size() > count && stack().shown()->status().isBusy(); });
    }

    QString groupOf(const QString &title) const
    {
        return listed(title) ? listed(title)->parent()->text(0) : QString();
    }
    bool isUnread(const QString &title) const
    {
        return listed(title)
            && listed(title)->data(0, Qt::AccessibleDescriptionRole).toString().startsWith(u"Unread");
    }
};

/// Tests what the window remembers from one run to the next, and what happens when it is closed or started
/// twice.
class RestoreTest : public QObject
{
    Q_OBJECT

private slots:
    void theOpenSessionsComeBackAtTheirPlaces()
    {
        MainWindowFixture fixture;
        fixture.converse(u"Closed"_s, u"Gone."_s);
        fixture.newSession();
        fixture.converse(u"Behind"_s, u"Kept."_s);
        fixture.newSession();
        fixture.server.say(u"A line.\n\n"_s.repeated(300));
        fixture.send(u"Shown"_s);
        waitUntil([&] { return fixture.find<ChatView>()->rowCount() > 300; });
        fixture.waitUntilIdle();
        fixture.find<ChatView>()->verticalScrollBar()->setValue(3000);
        const int topRow = fixture.find<ChatView>()->rowAt({});
        fixture.reopen(u"Closed"_s);
        fixture.choose(u"Close"_s);

        fixture.restart();
        waitUntil([&] {
            return fixture.stack().sessions().size() == 2 && fixture.find<ChatView>()->rowCount() > 300;
        });
        QCOMPARE(fixture.stack().shown()->status().title, u"Shown"_s);
        QCOMPARE(fixture.stack().sessions().last()->status().title, u"Behind"_s);
        QCOMPARE(fixture.find<ChatView>()->rowAt({}), topRow);
    }

    void aSessionThatIsGoneLeavesANewOne()
    {
        MainWindowFixture fixture;
        fixture.converse(u"Deleted"_s, u"Gone."_s);
        const QString id = fixture.stack().shown()->sessionId();
        fixture.window.reset();
        QVERIFY(waitFor(fixture.backend.deleteSession(id)));
        fixture.restart();
        QVERIFY(fixture.stack().shown()->status().title.isEmpty());
    }

    void aReviewComesBackWithItsChoices()
    {
        MainWindowFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n2\n3\n4\n5\n6\n7\n8\n9\n");
        fixture.server.say({{editCall(u"a"_s, u"1"_s, u"one"_s)}, {editCall(u"a"_s, u"9"_s, u"nine"_s)}});
        fixture.send(u"Edit"_s);
        fixture.openDecision();
        fixture.find<ReviewDialog>()->arm();
        fixture.press(Qt::Key_R);
        fixture.find<ReviewDialog>()->close();

        fixture.restart();
        fixture.openDecision();
        fixture.server.say(u"Thanks."_s);
        fixture.find<ReviewDialog>()->arm();
        fixture.click(u"approve"_s);
        fixture.waitForChat(u"Thanks."_s);
        QCOMPARE(fixture.scratch.read(u"a"_s), "1\n2\n3\n4\n5\n6\n7\n8\nnine\n");
        QCOMPARE(fixture.chatText().count(u"Edit a"), 2);
    }

    void aReopenedSessionKeepsItsModelEffortAndMode()
    {
        WindowFixture fixture;
        fixture.converse(u"Hello"_s, u"Hi."_s);
        auto *picker = fixture.find<ModelPicker>();
        emit picker->picked({u"anthropic"_s, u"claude-opus-5-5"_s});
        emit picker->effortPicked(Effort::Low);
        fixture.click(u"mode-plan"_s);

        fixture.restart();
        QVERIFY(fixture.find<QAbstractButton>(u"mode-default"_s)->isChecked());
        fixture.reopen(u"Hello"_s);
        fixture.waitForChat(u"Hi."_s);
        QVERIFY(fixture.find<QAbstractButton>(u"mode-plan"_s)->isChecked());
        fixture.focusPrompt();
        fixture.converse(u"Again"_s, u"Yes."_s);
        const QJsonObject body = fixture.server.requests().last().body;
        QCOMPARE(body[u"model"].toString(), u"claude-opus-5-5"_s);
        QCOMPARE(body[u"output_config"][u"effort"].toString(), u"low"_s);
    }

    void anUnreadSessionIsMarkedUntilItIsShown()
    {
        MainWindowFixture fixture;
        fixture.startHeldTurn(u"Slow"_s);
        fixture.newSession();
        fixture.converse(u"Quick"_s, u"Early."_s);
        fixture.server.release();
        waitUntil([&] { return fixture.isUnread(u"Slow"_s); });
        QVERIFY(!fixture.isUnread(u"Quick"_s));

        fixture.restart();
        waitUntil([&] { return fixture.isUnread(u"Slow"_s); });
        fixture.press(Qt::Key_J, Qt::ControlModifier | Qt::ShiftModifier);
        fixture.waitForChat(u"Late."_s);
        QVERIFY(!fixture.isUnread(u"Slow"_s));
    }

    void pinnedAndArchivedSessionsHaveGroupsOfTheirOwn()
    {
        MainWindowFixture fixture;
        fixture.converse(u"Important"_s, u"One."_s);
        fixture.choose(u"Pin to the Top"_s);
        fixture.newSession();
        fixture.converse(u"Finished"_s, u"Two."_s);
        fixture.choose(u"Archive"_s);
        QCOMPARE(fixture.stack().sessions().size(), 1);

        fixture.restart();
        waitUntil([&] { return fixture.groupOf(u"Finished"_s) == u"Archived"; });
        QCOMPARE(fixture.groupOf(u"Important"_s), u"Pinned"_s);
        QVERIFY(!fixture.listed(u"Finished"_s)->parent()->isExpanded());
        fixture.listed(u"Finished"_s)->parent()->setExpanded(true);
        fixture.reopen(u"Finished"_s);
        fixture.waitForChat(u"Two."_s);
        fixture.focusPrompt();
        fixture.converse(u"More"_s, u"Three."_s);
        QCOMPARE(fixture.groupOf(u"Finished"_s), u"my project"_s);
    }

    void sessionsCanGoOnAfterTheWindowIsClosed()
    {
        MainWindowFixture fixture;
        const QSignalSpy finished(fixture.window.get(), &MainWindow::finishedInBackground);
        fixture.startHeldTurn(u"Slow"_s);
        fixture.window->close();
        fixture.click(u"goOn"_s);
        QVERIFY(fixture.window->isHidden());
        fixture.window->openFromOutside({}, {});
        QVERIFY(fixture.window->isVisible());

        fixture.window->close();
        fixture.click(u"goOn"_s);
        fixture.server.release();
        waitUntil([&] { return !finished.isEmpty(); });
        QCOMPARE(fixture.stack().shown()->status().state, SessionStatus::State::Done);
    }

    void aSecondLaunchHandsItsFolderOverOnlyWithTheSameSetUp()
    {
        MainWindowFixture fixture;
        fixture.scratch.write(u"../outside/other/a"_s, "");
        const QString data = fixture.scratch.locations().data;
        const SingleInstance::Role first = SingleInstance::negotiate(data, u"same"_s, {});
        QVERIFY(first.socket);
        const SingleInstance instance(first.socket, u"same"_s);
        connect(&instance, &SingleInstance::requested, fixture.window.get(), &MainWindow::openFromOutside);
        const auto launch = [&](const QString &setUp) {
            return waitFor(QtConcurrent::run([&] {
                const auto role = SingleInstance::negotiate(
                    data, setUp, {.folder = fixture.scratch.path(u"../outside/other"_s)});
                return std::pair(role.isHandedOver, bool(role.socket));
            }));
        };
        QCOMPARE(launch(u"another key"_s), std::pair(false, false));
        QCOMPARE(launch(u"same"_s), std::pair(true, false));
        waitUntil([&] { return fixture.stack().shown()->status().projectName() == u"other"; });
        QCOMPARE(launch(u"same"_s), std::pair(true, false));
        QCOMPARE(fixture.stack().sessions().size(), 2);
    }
};

SYSTOLE_TEST(RestoreTest)

} // namespace

#include "RestoreTest.moc"
