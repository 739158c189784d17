#include "tests/support/SshHost.h"
#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/composer/QueueList.h"
#include "ui/panel/FilePage.h"
#include "ui/panel/TerminalPage.h"
#include "ui/remote/SshDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/window/SessionView.h"

#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

/// A window, and another machine that outlives it.
class RemoteWindow : public SshHost
{
public:
    void pickFolder()
    {
        here.choose(u"Open Remote…"_s);
        waitUntil([] { return qobject_cast<QLineEdit *>(QApplication::focusWidget()) != nullptr; });
        here.send(folder());
    }

    void waitUntilRemote()
    {
        waitUntil([this] { return here.find<SessionView>()->status().host == u"box"; });
        here.waitUntilOpen();
        here.focusPrompt();
    }

    void converse(const QString &prompt, const QString &answer)
    {
        server.say(answer);
        here.send(prompt);
        here.waitForChat(answer);
        here.waitUntilIdle();
    }

    void waitForLink(const QString &state) const
    {
        waitUntil([&] {
            return here.listed(u"box"_s)
                && here.listed(u"box"_s)->data(0, Qt::AccessibleDescriptionRole) == state;
        });
    }

    WindowFixture here;
};

class RemoteWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void sshAsksInADialogAndTheSidebarListsTheHost()
    {
        RemoteWindow box;
        box.scratch.shell(u"cd ../ssh; rm known_hosts; ssh-keygen -q -p -N sesame -a 1 -f user"_s);
        box.pickFolder();
        VERIFY_CONTAINS(box.here.find<QLabel>(u"message"_s)->text(), u"fingerprint"_s);
        box.waitForLink(u"Connecting"_s);
        box.here.click(u"confirm"_s);
        auto *secret = box.here.find<QLineEdit>(u"secret"_s);
        QCOMPARE(secret->echoMode(), QLineEdit::Password);
        QTest::keyClicks(secret, u"sesame"_s);
        QTest::keyClick(secret, Qt::Key_Return);
        box.waitUntilRemote();
        box.waitForLink(u"Connected"_s);
        box.converse(u"Hi there"_s, u"Hello."_s);
        VERIFY_CONTAINS(box.here.window->windowTitle(), u"box:my project"_s);
        const auto *tree = box.here.find<QTreeWidget>(u"sessions"_s);
        QCOMPARE(tree->itemAbove(box.here.listed(u"Hi there"_s)->parent()), box.here.listed(u"box"_s));
        QVERIFY(box.here.server.requests().isEmpty());

        box.here.restart();
        box.waitForLink(u"Not connected"_s);
    }

    void withoutTheLinkTheUserTypesChoosesAndApprovesAndAllArrivesOnce()
    {
        RemoteWindow box;
        box.pickFolder();
        box.waitUntilRemote();
        box.server.say({{writeCall(u"a.txt"_s, u"a\n"_s)}, {writeCall(u"b.txt"_s, u"b\n"_s)}});
        box.server.lastWords = u"Done."_s;
        box.here.send(u"Write"_s);
        box.here.find<QWidget>(u"attentionBar"_s);
        box.network->setDown(true);
        box.waitForLink(u"Reconnecting"_s);
        box.here.focusPrompt();
        box.here.send(u"Typed offline"_s);
        box.here.find<QueueList>();
        box.here.openDecision();
        auto *dialog = box.here.find<ReviewDialog>();
        waitUntil([dialog] { return dialog->findChild<QAbstractButton *>(u"approve"_s)->isEnabled(); });
        box.here.press(Qt::Key_R);
        box.here.press(Qt::Key_Return, Qt::ControlModifier);
        waitUntil([dialog] { return !dialog->isVisible(); });

        QCOMPARE(box.here.find<QAbstractButton>(u"attentionBar"_s)->text(), u"Your answer is on its way"_s);
        QVERIFY(!box.here.window->close()); // The window asks before it drops what has not arrived.

        box.network->setDown(false);
        box.here.choose(u"Reconnect"_s);
        box.here.waitForChat(u"Done."_s);
        QCOMPARE(QDir(box.scratch.root()).entryList(QDir::Files), QStringList{u"b.txt"_s});
        QCOMPARE(box.here.chatText().count(u"Typed offline"), 1);
        QVERIFY(!box.here.visible<QWidget>(u"linkLine"_s));
    }

    void afterTheEngineIsKilledTheSessionComesBackWithWhatWasTyped()
    {
        RemoteWindow box;
        box.pickFolder();
        box.waitUntilRemote();
        for (const bool isStored : {false, true}) {
            const QPointer former = box.here.find<SessionView>();
            box.network->setDown(true);
            box.here.send(u"Sent"_s);
            box.here.type(u"Typed"_s);
            box.killEngine();
            box.network->setDown(false);
            waitUntil([&] { return former.isNull(); });
            box.waitUntilRemote();
            box.here.waitForChat(u"opened again"_s);
            QCOMPARE(box.here.promptText(), u"Sent\n\nTyped"_s);
            QCOMPARE(box.here.chatText().count(u"Hello."), isStored ? 1 : 0);
            box.converse({}, isStored ? u"Again."_s : u"Hello."_s);
        }
    }

    void aSessionThatAnotherWindowHasTakenCanBeTakenBack()
    {
        RemoteWindow box;
        box.pickFolder();
        box.waitUntilRemote();
        box.converse(u"Hi"_s, u"Hello."_s);
        const QString id = box.here.find<SessionView>()->sessionId();
        box.here.find<SessionView>()->run(SessionCommand::Terminal);
        box.here.send(u"touch ran"_s);
        waitUntil([&] { return box.scratch.exists(u"ran"_s); });
        box.here.find<SessionView>()->run(SessionCommand::FocusComposer);
        SystemClock clock;
        const WindowSettings settings;
        Hosts other(box.here.backend, settings, clock);
        QVERIFY(waitFor(
            other.backendOf(u"box"_s).prepareSession({.kind = SessionChoice::Kind::Stored, .id = id})));
        VERIFY_CONTAINS(box.here.find<QLabel>(u"linkState"_s)->text(), u"Another window"_s);

        box.here.send(u"Kept"_s);
        waitUntil([&] { return box.here.promptText() == u"Kept"; });
        box.here.click(u"reconnect"_s);
        waitUntil(
            [&] { return !box.here.visible<QWidget>(u"linkLine"_s) && box.here.promptText() == u"Kept"; });
        box.here.focusPrompt();
        box.here.find<TerminalPage>();
        box.converse({}, u"Back."_s);
        QCOMPARE(box.here.chatText().count(u"Hello."), 1);
    }

    void aRestartedWindowFindsItsSessionStillAtWork()
    {
        RemoteWindow box;
        box.here.role = MainWindow::Role::Main;
        box.here.restart();
        box.pickFolder();
        box.waitUntilRemote();
        box.server.add({sse({{Text{u"Late."_s}}}), 200, {}, 0});
        box.here.send(u"Slow"_s);
        waitUntil([&] { return box.server.requests().size() == 1 && box.here.listed(u"Slow"_s); });
        QVERIFY(box.here.window->close());
        // A start while the host is down must not forget the session.
        box.network->setDown(true);
        box.here.restart();
        box.waitForLink(u"Not connected"_s);
        box.here.restart();
        box.waitForLink(u"Not connected"_s);
        box.network->setDown(false);
        box.here.reopen(u"box"_s);
        waitUntil([&] {
            return box.here.listed(u"Slow"_s)
                && box.here.listed(u"Slow"_s)->data(0, Qt::AccessibleDescriptionRole) == u"Running"_s;
        });
        box.here.reopen(u"Slow"_s);
        box.server.release();
        box.here.waitForChat(u"Late."_s);
        QCOMPARE(box.server.requests().size(), 1);
    }

    void quittingAsksFirstIfAPromptWentIntoASilentLink()

    {

        RemoteWindow box;

        box.pickFolder();

        box.waitUntilRemote();

        box.network->freeze();

        box.here.send(u"Unheard"_s);

        QVERIFY(!box.here.window->close());
    }

    void aKeyIsLentOnlyIfTheUserAgrees()
    {
        RemoteWindow box;
        box.setProfile("export ANTHROPIC_BASE_URL=" + box.here.server.url().toEncoded());
        box.pickFolder();
        box.here.find<QAbstractButton>(u"lendKey"_s);
        box.here.find<QDialog>()->reject();
        box.waitUntilRemote();
        box.here.send(u"Hi"_s);
        waitUntil(
            [&] { return box.here.find<SessionView>()->status().state == SessionStatus::State::Failed; });
        QVERIFY(box.here.server.requests().isEmpty());

        box.here.choose(u"Lend My API Key…"_s);
        box.here.click(u"lendKey"_s);
        box.here.waitForChat(u"lent"_s);
        box.here.focusPrompt();
        box.here.converse(u"Again"_s, u"Hello."_s);
        QVERIFY(box.here.server.requests().last().head.contains("sk-scripted"));
    }

    void aRemotePathOpensInTheViewerAndNeverInALocalEditor()
    {
        RemoteWindow box;
        box.scratch.write(u"a.txt"_s, "remote\n");
        box.pickFolder();
        box.waitUntilRemote();
        emit box.here.find<ChangesPanel>()->openRequested(box.scratch.path(u"a.txt"_s), 1);
        box.here.find<FilePage>();
        QVERIFY(!box.here.find<SessionView>()->canRun(SessionCommand::OpenInEditor));
    }
};

SYSTOLE_TEST(RemoteWindowTest)

} // namespace

#include "RemoteWindowTest.moc"
