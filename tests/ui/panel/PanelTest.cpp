#include "tests/ui/review/DraftWindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/textview/DocumentView.h"
#include "ui/textview/TerminalView.h"
#include "ui/widgets/QuickPick.h"
#include "ui/window/SessionView.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QInputMethodEvent>
#include <QTabBar>
#include <QtTest/qtest_widgets.h>

using namespace systole;
using namespace systole::testing;

namespace {

constexpr Qt::KeyboardModifiers controlShift = Qt::ControlModifier | Qt::ShiftModifier;

QString allTextOf(const TextView &view)
{
    return view.rows().textOf({{view.rows().first}, {view.rows().end}});
}

void waitForText(const TextView &view, const QString &part)
{
    waitUntil([&] { return allTextOf(view).contains(part); });
}

QString currentTab(WindowFixture &fixture)
{
    const auto *tabs = fixture.find<QTabBar>(u"panelTabs"_s);
    return tabs->tabText(tabs->currentIndex());
}

TerminalView *openTerminal(WindowFixture &fixture)
{
    fixture.press(Qt::Key_QuoteLeft, Qt::ControlModifier);
    auto *view = fixture.find<TerminalView>();
    fixture.send(u"PS1='ready$ '; clear"_s);
    waitUntil([view] { return allTextOf(*view).trimmed() == u"ready$"; });
    return view;
}

DocumentView *openByName(WindowFixture &fixture, const QString &query)
{
    fixture.press(Qt::Key_P, Qt::ControlModifier);
    fixture.find<QuickPick>();
    fixture.send(query);
    auto *view = fixture.find<DocumentView>();
    fixture.window->activateWindow();
    waitUntil([view] { return view->hasFocus() && view->rowCount() > 0; });
    return view;
}

/// Uses the last control of the chat's last row of calls by keyboard.
void useLastControlOfCall(WindowFixture &fixture)
{
    fixture.press(Qt::Key_2, Qt::ControlModifier);
    fixture.press(Qt::Key_End);
    const auto *chat = fixture.find<ChatView>();
    while (!std::holds_alternative<ToolsRow>(chat->model().row(chat->currentRow())))
        fixture.press(Qt::Key_Up);
    fixture.press(Qt::Key_Right);
    fixture.press(Qt::Key_Return);
}

/// Tests the bottom panel: terminals, the viewer and logs.
class PanelTest : public QObject
{
    Q_OBJECT

public slots:
    void openUrl(const QUrl &url) { m_opened = url; }

private slots:
    void initTestCase() { qputenv("SHELL", "/bin/bash"); }

    void theTerminalTakesTheWindowsKeysAndItsSelectionGoesToTheChat()
    {
        WindowFixture fixture;
        QVERIFY(!fixture.window->findChild<QWidget *>(u"bottomPanel"_s));
        const TerminalView *view = openTerminal(fixture);
        QCOMPARE(currentTab(fixture), u"Terminal (real files)"_s);
        fixture.type(u"echo hidden$((6*7)); echo shown$((6*7)) wrong"_s);
        fixture.press(Qt::Key_W, Qt::ControlModifier); // In the window, this key closes the session.
        fixture.press(Qt::Key_Return);
        waitForText(*view, u"shown42\nready$"_s);

        fixture.press(Qt::Key_Up, controlShift);
        fixture.press(Qt::Key_L, controlShift);
        waitUntil([] { return QApplication::focusWidget()->objectName() == u"prompt"; });
        fixture.converse(u"Why?"_s, u"Because."_s);
        const QString sent = QString::fromUtf8(fixture.server.requests().last().bytes);
        VERIFY_CONTAINS(sent, u"shown42"_s);
        VERIFY_LACKS(sent, u"hidden"_s);
    }

    void aQuestionDoesNotTakeTheKeyboardFromTheTerminal()
    {
        WindowFixture fixture;
        fixture.server.add({.body = sse({{realBashCall(u"touch a"_s)}}), .holdAt = 0});
        fixture.send(u"Go"_s);
        waitUntil([&] { return !fixture.server.requests().isEmpty(); });
        const TerminalView *view = openTerminal(fixture);
        fixture.server.release();
        fixture.find<QWidget>(u"attentionBar"_s);
        QVERIFY(!fixture.visible<QDialog>());
        QVERIFY(view->hasFocus());
    }

    void workInADraftOutlastsTheWindowEvenWithoutAPrompt()
    {
        DraftWindowFixture fixture;

        waitUntil([&] { return fixture.find<SessionView>()->status().mode == PermissionMode::Draft; });
        fixture.focusPrompt();
        const TerminalView *view = openTerminal(fixture);
        fixture.send(u"echo mine > b.txt; echo saved$((6*7))"_s);
        waitForText(*view, u"saved42"_s);
        fixture.restart();
        fixture.reopen(titleWithoutPrompt());
        fixture.review();
        fixture.approve();
        waitUntil([&] { return fixture.scratch.read(u"b.txt"_s) == "mine\n"; });
    }

    void aCommandShowsDuringAResponseAndOutlastsAWaitingQuestion()
    {
        WindowFixture fixture;
        fixture.server.add({.body = sse({{Text{u"Well."_s}}, {realBashCall(u"touch a"_s)}}), .holdAt = 0});
        fixture.send(u"Go"_s);
        waitUntil([&] { return !fixture.server.requests().isEmpty(); });
        fixture.send(u"!echo mine$((6*7))"_s);
        fixture.waitForChat(u"echo mine"_s);
        const QString folder =
            fixture.scratch.locations().sessionFolder(fixture.find<SessionView>()->sessionId());
        waitUntil([&] { return QFileInfo::exists(folder + u"/waiting-commands.json"_s); });
        fixture.server.release();
        fixture.find<QWidget>(u"attentionBar"_s);
        fixture.restart();
        fixture.reopen(u"Go"_s);
        fixture.server.say(u"Noted."_s);
        fixture.openDecision();
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"Noted."_s);
        QCOMPARE(fixture.server.requests().last().bytes.count("mine42"), 1);
    }

    void pasteInputMethodsFindAndCopyWork()
    {
        WindowFixture fixture;
        TerminalView *view = openTerminal(fixture);
        QGuiApplication::clipboard()->setText(u"printf '%0300d' 0; echo "_s);
        fixture.press(Qt::Key_V, controlShift);
        QInputMethodEvent composing(u"han"_s, {});
        QInputMethodEvent committed;
        committed.setCommitString(u"漢字$((6*7)); seq 500"_s);
        for (QInputMethodEvent *event : {&composing, &committed})
            QApplication::sendEvent(view, event);
        fixture.press(Qt::Key_Return);
        waitForText(*view, u"500\nready$"_s);
        VERIFY_CONTAINS(allTextOf(*view), u'\n' + QString(300, u'0') + u"漢字42\n1\n"_s);

        fixture.press(Qt::Key_F, controlShift);
        fixture.type(u"0"_s.repeated(150) + u"42"_s);
        waitUntil([&] { return fixture.find<SpanLabel>(u"findCount"_s)->text() == u"No matches"; });
        fixture.press(Qt::Key_Backspace);
        fixture.press(Qt::Key_Backspace);
        waitUntil([&] { return fixture.find<SpanLabel>(u"findCount"_s)->text().endsWith(u"of 2"); });
        QVERIFY(view->rowRect(view->currentRow()).intersects(view->viewport()->rect()));
        fixture.press(Qt::Key_Escape);
        fixture.press(Qt::Key_C, controlShift);
        waitUntil([] { return QGuiApplication::clipboard()->text() == QString(150, u'0'); });
    }

    void theTerminalFollowsTheViewsSizeAndClosesWithItsShell()
    {
        WindowFixture fixture;
        const TerminalView *view = openTerminal(fixture);
        const TerminalSize before = view->gridSize();
        fixture.press(Qt::Key_X, controlShift);
        waitUntil([&] { return view->gridSize().rows > before.rows; });
        fixture.send(u"stty size"_s);
        waitForText(*view, u"%1 %2"_s.arg(view->gridSize().rows).arg(view->gridSize().columns));
        fixture.send(u"exit"_s);
        waitUntil([&] { return !fixture.visible<QWidget>(u"bottomPanel"_s); });
        QCOMPARE(QApplication::focusWidget()->objectName(), u"prompt"_s);
    }

    void closingAsksWhileAProgramRuns()
    {
        WindowFixture fixture;
        openTerminal(fixture);
        fixture.send(u"cat"_s);
        waitUntil([&] { return currentTab(fixture) == u"cat (real files)"; });
        QVERIFY(!fixture.window->close());
        fixture.find<QDialog>()->reject();
        fixture.choose(u"Close the Tab"_s);
        fixture.click(u"confirm"_s);
        QVERIFY(fixture.window->close());
    }

    void inADraftTheTerminalAndTheViewerShowTheDraft()
    {
        DraftWindowFixture fixture;
        fixture.work(u"mkdir sub; seq 100 | sed s/^/line/ > 'sub/new one.txt'"_s);
        const TerminalView *terminal = openTerminal(fixture);
        QCOMPARE(currentTab(fixture), u"Terminal (draft)"_s);
        fixture.send(u"ls sub"_s);
        waitForText(*terminal, u"new one.txt"_s);

        fixture.press(Qt::Key_1, Qt::ControlModifier);
        const DocumentView *view = openByName(fixture, u"nwon:60"_s);
        QCOMPARE(currentTab(fixture), u"new one.txt (draft)"_s);
        QCOMPARE(view->currentLine(), 60);
        fixture.press(Qt::Key_1, Qt::ControlModifier);
        fixture.work(u"sed -i s/line60/changed/ sub/*"_s);
        waitForText(*view, u"changed"_s);
    }

    void selectedLinesAreAttachedWithTheirNumbers()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"src/a.py"_s, "\xef\xbb\xbfone\r\ntwo\r\nthree\r\nfour\r\n");
        const DocumentView *view = openByName(fixture, u"a.py"_s);
        QCOMPARE(view->rowText(0), u"one"_s);
        fixture.press(Qt::Key_G, Qt::ControlModifier);
        fixture.waitForKeyboard(fixture.find<QDialog>());
        fixture.send(u"2"_s);
        fixture.window->activateWindow();
        waitUntil([view] { return view->hasFocus(); });
        fixture.press(Qt::Key_Right);
        fixture.press(Qt::Key_Down, Qt::ShiftModifier);
        fixture.click(u"sendToChat"_s);
        fixture.focusPrompt();
        fixture.converse(u"Why?"_s, u"Because."_s);
        const QString sent = QString::fromUtf8(fixture.server.requests().last().bytes);
        VERIFY_CONTAINS(sent, u"src/a.py:2-3"_s);
        VERIFY_CONTAINS(sent, u"\"two\\nthree\\n\""_s);
    }

    void aCommandsWholeOutputCanBeReadAfterReopening()
    {
        WindowFixture fixture;
        fixture.server.say({{bashCall(u"seq 400000"_s)}});
        fixture.converse(u"Count"_s, u"Counted."_s);
        fixture.restart();
        fixture.reopen(u"Count"_s);
        fixture.waitForChat(u"Counted."_s);
        useLastControlOfCall(fixture);
        useLastControlOfCall(fixture);
        const auto *view = fixture.find<DocumentView>();
        waitUntil([view] { return view->rowCount() == 400'000; });
        fixture.press(Qt::Key_A, Qt::ControlModifier);
        fixture.press(Qt::Key_C, Qt::ControlModifier);
        waitUntil([] { return QGuiApplication::clipboard()->text().count(u'\n') == 400'000; });
    }

    void aJobsLogIsLiveAndItsPortLeadsIntoTheSandbox()
    {
        QDesktopServices::setUrlHandler(u"http"_s, this, "openUrl");
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              R"({"permissions": {"allow": ["Bash"]}})");
        fixture.server.say({{bashCall(u"python3 -u -m http.server 0 --bind 127.0.0.1"_s,
                                      {{u"run_in_background"_s, true}})}});
        fixture.converse(u"Serve"_s, u"Serving."_s);
        fixture.press(Qt::Key_U, controlShift);
        const auto *view = fixture.find<DocumentView>();
        fixture.click(u"port"_s);
        waitUntil([this] { return !m_opened.isEmpty(); });
        QDesktopServices::unsetUrlHandler(u"http"_s);

        QTcpSocket browser;
        browser.connectToHost(m_opened.host(), m_opened.port());
        browser.write("GET /asked-for HTTP/1.0\r\n\r\n");
        waitForText(*view, u"GET /asked-for"_s);
        fixture.click(u"stopShownJob"_s);
        waitUntil([&] { return currentTab(fixture).endsWith(u"(output)"); });
    }

    void aLineThatStartsWithAnExclamationMarkIsRun()
    {
        WindowFixture fixture;
        fixture.type(u"!echo out$((6*7))"_s);
        VERIFY_CONTAINS(fixture.find<QLabel>(u"commandNotice"_s)->text(), u"real files"_s);
        fixture.press(Qt::Key_Return);
        const auto *chat = fixture.find<ChatView>();
        waitUntil([chat] { return chat->rowCount() == 1 && chat->rowText(0).contains(u"out42"); });
        waitUntil([&] { return fixture.find<SessionView>()->status().userCommands.isEmpty(); });
        fixture.converse(u"![a](b.png) Why?"_s, u"Because."_s);
        QCOMPARE(fixture.server.requests().size(), 1);
        VERIFY_CONTAINS(QString::fromUtf8(fixture.server.requests().last().bytes), u"out42"_s);
    }

private:
    QUrl m_opened;
};

SYSTOLE_TEST(PanelTest)

} // namespace

#include "PanelTest.moc"
