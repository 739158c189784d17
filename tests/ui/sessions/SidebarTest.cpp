#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/widgets/Widgets.h"
#include "ui/window/SessionView.h"

#include <QDialog>
#include <QPointer>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

QStringList storedIds(const WindowFixture &fixture)
{
    return QDir(fixture.scratch.locations().sessionFolder({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

void pressOn(WindowFixture &fixture, const QString &title, Qt::Key key)
{
    waitUntil([&] { return fixture.listed(title) != nullptr; });
    auto *tree = fixture.find<QTreeWidget>(u"sessions"_s);
    tree->setFocus();
    tree->setCurrentItem(fixture.listed(title));
    fixture.press(key);
    fixture.waitForKeyboard(fixture.find<QDialog>());
}

void searchFor(WindowFixture &fixture, const QString &phrase)
{
    fixture.press(Qt::Key_K, Qt::ControlModifier);
    QInputMethodEvent typed;
    typed.setCommitString(phrase);
    QApplication::sendEvent(QApplication::focusWidget(), &typed);
}

class SidebarTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewTitleLasts()
    {
        WindowFixture fixture;
        fixture.converse(u"Old"_s, u"Done."_s);
        pressOn(fixture, u"Old"_s, Qt::Key_F2);
        fixture.send(u" <b>New</b> & improved "_s);
        waitUntil(
            [&fixture] { return fixture.window->windowTitle().startsWith(u"<b>New</b> & improved · "); });
        VERIFY_LACKS(fixture.listed(u"<b>New</b> & improved"_s)->toolTip(0), u"<b>"_s);

        fixture.restart();
        fixture.reopen(u"<b>New</b> & improved"_s);
        fixture.waitForChat(u"Done."_s);
        QVERIFY(fixture.window->windowTitle().startsWith(u"<b>New</b> & improved · "));
    }

    void deletingAsksFirstAndTakesOnlyThatSession()
    {
        WindowFixture fixture;
        fixture.converse(u"Keep"_s, u"Kept."_s);
        const QStringList kept = storedIds(fixture);
        fixture.restart();
        fixture.click(u"mode-acceptEdits"_s);
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.converse(u"Drop"_s, u"Written."_s);
        fixture.type(u"a secret draft"_s);

        pressOn(fixture, u"Drop"_s, Qt::Key_Delete);
        fixture.press(Qt::Key_Return);
        fixture.press(Qt::Key_Escape);
        QCOMPARE(storedIds(fixture).size(), 2);
        fixture.window->activateWindow();
        fixture.waitForKeyboard(fixture.window.get());
        pressOn(fixture, u"Drop"_s, Qt::Key_Delete);
        fixture.click(u"confirm"_s);
        waitUntil([&fixture] { return !fixture.listed(u"Drop"_s); });
        QCOMPARE(storedIds(fixture), kept);
        QVERIFY(QDir(fixture.scratch.locations().unsentPromptFolder({})).isEmpty());
        QVERIFY(fixture.scratch.exists(u"a"_s));
        fixture.waitUntilOpen();
        QCOMPARE(fixture.promptText(), QString());
    }

    void aSessionThatIsOpenElsewhereIsNotDeleted()
    {
        WindowFixture fixture;
        fixture.converse(u"Shared"_s, u"Done."_s);
        fixture.restart();
        const auto elsewhere = SessionStore(fixture.scratch.locations()).open(storedIds(fixture).first());
        pressOn(fixture, u"Shared"_s, Qt::Key_Delete);
        fixture.click(u"confirm"_s);
        waitUntil([&fixture] { return fixture.find<QDialog>()->windowTitle() == u"It was not deleted"; });
        QCOMPARE(storedIds(fixture).size(), 1);
    }

    void searchLooksIntoTheTextAndLeadsToTheMatch()
    {
        WindowFixture fixture;
        fixture.converse(u"First"_s, u"He said \"Größe 中\" twice."_s);
        fixture.restart();
        fixture.scratch.write(u"a"_s, "quince");
        fixture.server.say({{readCall(u"a"_s)}});
        fixture.converse(u"Second"_s, u"Read."_s);

        searchFor(fixture, u"QUINCE"_s);
        waitUntil([&fixture] { return fixture.listed(u"Second"_s) && !fixture.listed(u"First"_s); });
        searchFor(fixture, u"systole-note"_s);
        fixture.find<QWidget>(u"noSessions"_s);
        searchFor(fixture, u"\"GRÖßE 中\""_s);
        waitUntil([&fixture] { return fixture.listed(u"First"_s) != nullptr; });
        fixture.press(Qt::Key_Return);
        waitUntil([&fixture] { return fixture.find<ChatView>()->selectedText() == u"\"Größe 中\""; });

        fixture.press(Qt::Key_K, Qt::ControlModifier);
        fixture.press(Qt::Key_Escape);
        QVERIFY(fixture.listed(u"Second"_s));
    }

    void searchFindsOnlyWhatTheChatCanShow()
    {
        WindowFixture fixture;
        fixture.server.say({{call(u"Grep"_s, json("{'pattern': 'x', 'glob': '*.quince'}"))}});
        fixture.converse(u"First"_s, u"One."_s);
        fixture.converse(u"Second"_s, u"Abandoned."_s);
        fixture.press(Qt::Key_Up, Qt::ControlModifier);
        fixture.find<QWidget>(u"editNotice"_s);
        fixture.converse(u" again"_s, u"Kept."_s);

        searchFor(fixture, u"abandoned"_s);
        fixture.find<QWidget>(u"noSessions"_s);
        searchFor(fixture, u"quince"_s);
        fixture.reopen(u"First"_s);
        waitUntil([&fixture] { return fixture.find<SpanLabel>(u"findCount"_s)->text() == u"1 of 1"; });
    }

    void closingARunningSessionAsksFirst()
    {
        WindowFixture fixture;
        fixture.server.add({.holdAt = 0});
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"Go"_s);
        const QPointer<SessionView> session = fixture.find<SessionView>();
        QCOMPARE(fixture.listed(u"Go"_s)->data(0, Qt::AccessibleDescriptionRole), u"Running"_s);
        fixture.press(Qt::Key_W, Qt::ControlModifier);
        fixture.click(u"confirm"_s);
        waitUntil([&] { return session.isNull() && fixture.visible<SessionView>(); });
        QCOMPARE(fixture.listed(u"Go"_s)->data(0, Qt::AccessibleDescriptionRole), u"Just now"_s);
        fixture.reopen(u"Go"_s);
        fixture.waitForChat(u"Go"_s);
    }
};

SYSTOLE_TEST(SidebarTest)

} // namespace

#include "SidebarTest.moc"
