#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/chat/ChatView.h"
#include "ui/theme/Widgets.h"
#include "ui/window/SessionView.h"

#include <QDialog>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

QStringList storedIds(const WindowBench &bench)
{
    return QDir(bench.scratch.locations().sessionFolder({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

void pressOn(WindowBench &bench, const QString &title, Qt::Key key)
{
    waitUntil([&] { return bench.listed(title) != nullptr; });
    auto *tree = bench.find<QTreeWidget>(u"sessions"_s);
    tree->setFocus();
    tree->setCurrentItem(bench.listed(title));
    bench.press(key);
    bench.waitForKeyboard(bench.find<QDialog>());
}

void searchFor(WindowBench &bench, const QString &phrase)
{
    bench.press(Qt::Key_K, Qt::ControlModifier);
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
        WindowBench bench;
        bench.converse(u"Old"_s, u"Done."_s);
        pressOn(bench, u"Old"_s, Qt::Key_F2);
        bench.send(u" <b>New</b> & improved "_s);
        waitUntil([&bench] { return bench.window->windowTitle().startsWith(u"<b>New</b> & improved · "); });
        VERIFY_LACKS(bench.listed(u"<b>New</b> & improved"_s)->toolTip(0), u"<b>"_s);

        bench.restart();
        bench.reopen(u"<b>New</b> & improved"_s);
        bench.waitForChat(u"Done."_s);
        QVERIFY(bench.window->windowTitle().startsWith(u"<b>New</b> & improved · "));
    }

    void deletingAsksFirstAndTakesOnlyThatSession()
    {
        WindowBench bench;
        bench.converse(u"Keep"_s, u"Kept."_s);
        const QStringList kept = storedIds(bench);
        bench.restart();
        bench.click(u"mode-acceptEdits"_s);
        bench.server.say({{writeCall(u"a"_s, u"x"_s)}});
        bench.converse(u"Drop"_s, u"Written."_s);
        bench.type(u"a secret draft"_s);

        pressOn(bench, u"Drop"_s, Qt::Key_Delete);
        bench.press(Qt::Key_Return);
        bench.press(Qt::Key_Escape);
        QCOMPARE(storedIds(bench).size(), 2);
        bench.window->activateWindow();
        bench.waitForKeyboard(bench.window.get());
        pressOn(bench, u"Drop"_s, Qt::Key_Delete);
        bench.click(u"confirm"_s);
        waitUntil([&bench] { return !bench.listed(u"Drop"_s); });
        QCOMPARE(storedIds(bench), kept);
        QVERIFY(QDir(bench.scratch.locations().unsentPromptFolder({})).isEmpty());
        QVERIFY(bench.scratch.exists(u"a"_s));
        bench.waitUntilOpen();
        QCOMPARE(bench.promptText(), QString());
    }

    void aSessionThatIsOpenElsewhereIsNotDeleted()
    {
        WindowBench bench;
        bench.converse(u"Shared"_s, u"Done."_s);
        bench.restart();
        const auto elsewhere = SessionStore(bench.scratch.locations()).open(storedIds(bench).first());
        pressOn(bench, u"Shared"_s, Qt::Key_Delete);
        bench.click(u"confirm"_s);
        waitUntil([&bench] { return bench.find<QDialog>()->windowTitle() == u"It was not deleted"; });
        QCOMPARE(storedIds(bench).size(), 1);
    }

    void searchLooksIntoTheTextAndLeadsToTheMatch()
    {
        WindowBench bench;
        bench.converse(u"First"_s, u"He said \"Größe 中\" twice."_s);
        bench.restart();
        bench.scratch.write(u"a"_s, "quince");
        bench.server.say({{readCall(u"a"_s)}});
        bench.converse(u"Second"_s, u"Read."_s);

        searchFor(bench, u"QUINCE"_s);
        waitUntil([&bench] { return bench.listed(u"Second"_s) && !bench.listed(u"First"_s); });
        searchFor(bench, u"systole-note"_s);
        bench.find<QWidget>(u"noSessions"_s);
        searchFor(bench, u"\"GRÖßE 中\""_s);
        waitUntil([&bench] { return bench.listed(u"First"_s) != nullptr; });
        bench.press(Qt::Key_Return);
        waitUntil([&bench] { return bench.find<ChatView>()->selectedText() == u"\"Größe 中\""; });

        bench.press(Qt::Key_K, Qt::ControlModifier);
        bench.press(Qt::Key_Escape);
        QVERIFY(bench.listed(u"Second"_s));
    }

    void searchFindsOnlyWhatTheChatCanShow()
    {
        WindowBench bench;
        bench.server.say({{call(u"Grep"_s, json("{'pattern': 'x', 'glob': '*.quince'}"))}});
        bench.converse(u"First"_s, u"One."_s);
        bench.converse(u"Second"_s, u"Abandoned."_s);
        bench.press(Qt::Key_Up, Qt::ControlModifier);
        bench.find<QWidget>(u"editNotice"_s);
        bench.converse(u" again"_s, u"Kept."_s);

        searchFor(bench, u"abandoned"_s);
        bench.find<QWidget>(u"noSessions"_s);
        searchFor(bench, u"quince"_s);
        bench.reopen(u"First"_s);
        waitUntil([&bench] { return bench.find<RunLabel>(u"findCount"_s)->text() == u"1 of 1"; });
    }

    void closingASessionAtWorkAsksFirst()
    {
        WindowBench bench;
        bench.server.add({.holdAt = 0});
        bench.send(u"Go"_s);
        bench.waitForChat(u"Go"_s);
        const QPointer<SessionView> session = bench.find<SessionView>();
        QCOMPARE(bench.listed(u"Go"_s)->data(0, Qt::AccessibleDescriptionRole), u"Running"_s);
        bench.press(Qt::Key_W, Qt::ControlModifier);
        bench.click(u"confirm"_s);
        waitUntil([&] { return session.isNull() && bench.visible<SessionView>(); });
        QCOMPARE(bench.listed(u"Go"_s)->data(0, Qt::AccessibleDescriptionRole), u"Just now"_s);
        bench.reopen(u"Go"_s);
        bench.waitForChat(u"Go"_s);
    }
};

SYSTOLE_TEST(SidebarTest)

} // namespace

#include "SidebarTest.moc"
