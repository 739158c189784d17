#include "ui/review/RewindDialog.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/review/ChangesPanel.h"
#include "ui/theme/Button.h"

#include <QListWidget>

using namespace systole;
using namespace systole::testing;

namespace {

/// Two turns, of which the second runs a `sed -i` and an `rm`.
void playTurnsToRewind(WindowBench &bench)
{
    bench.scratch.write(u"a.txt"_s, "pear\r\n");
    bench.scratch.write(u"b.txt"_s, "plum\n");
    bench.converse(u"First"_s, u"One."_s);
    bench.server.say({{bashCall(u"sed -i s/pear/quince/ a.txt && rm b.txt"_s)}});
    bench.server.say(u"Two."_s);
    bench.send(u"Second"_s);
    bench.openDecision();
    bench.press(Qt::Key_Return, Qt::ControlModifier);
    bench.waitForChat(u"Two."_s);
    bench.waitUntilIdle();
    bench.focusPrompt();
}

/// Waits for the preview.
QListWidget *previewedFiles(WindowBench &bench)
{
    auto *dialog = bench.find<RewindDialog>();
    bench.waitForKeyboard(dialog);
    dialog->arm();
    return bench.find<QListWidget>(u"files"_s, dialog);
}

void confirm(WindowBench &bench)
{
    bench.press(Qt::Key_Return, Qt::ControlModifier);
    waitUntil([&bench] { return !bench.visible<RewindDialog>(); });
    bench.focusPrompt();
}

class RewindDialogTest : public QObject
{
    Q_OBJECT

private slots:
    void aSedAndAnRmAreRewoundAndThatIsUndone()
    {
        WindowBench bench;
        playTurnsToRewind(bench);
        auto *panel = bench.find<ChangesPanel>();
        waitUntil([panel] { return panel->shown().size() == 2; });
        QVERIFY(panel->isObserved(bench.scratch.path(u"b.txt"_s)));

        bench.send(u"/rewind"_s);
        QCOMPARE(previewedFiles(bench)->count(), 2);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), "quince\r\n");
        confirm(bench);
        bench.waitForChat(u"The conversation and 2 files were rewound."_s);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), "pear\r\n");
        QCOMPARE(bench.scratch.read(u"b.txt"_s), "plum\n");
        VERIFY_LACKS(bench.chatText(), u"Two."_s);
        QCOMPARE(bench.promptText(), u"Second"_s);
        waitUntil([panel] { return panel->shown().isEmpty(); });

        bench.converse(u", differently"_s, u"Three."_s);
        QVERIFY(bench.server.requests().last().bytes.contains("One.")
                && !bench.server.requests().last().bytes.contains("quince"));

        bench.press(Qt::Key_Z, Qt::ControlModifier | Qt::AltModifier);
        bench.find<QListWidget>(u"points"_s)->setCurrentRow(1);
        QCOMPARE(previewedFiles(bench)->count(), 2);
        confirm(bench);
        bench.waitForChat(u"Two."_s);
        VERIFY_LACKS(bench.chatText(), u"Three."_s);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), "quince\r\n");
        QVERIFY(!bench.scratch.exists(u"b.txt"_s));
    }

    void anObservedChangeCanBeLeftOutAfterARestart()
    {
        WindowBench bench;
        playTurnsToRewind(bench);
        bench.restart();
        bench.reopen(u"First"_s);
        bench.waitForChat(u"Two."_s);
        bench.focusPrompt();

        bench.send(u"/rewind"_s);
        QListWidget *files = previewedFiles(bench);
        QCOMPARE(files->currentItem()->text(), u"a.txt"_s);
        QTest::keyClick(files, Qt::Key_Space);
        bench.click(u"filesOnly"_s);
        // The choice outlasts a rewind that fails.
        bench.scratch.write(u"b.txt"_s, "mine");
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.find<QWidget>(u"problem"_s);
        QCOMPARE(previewedFiles(bench)->item(0)->checkState(), Qt::Unchecked);
        files->item(1)->setCheckState(Qt::Checked);
        confirm(bench);
        bench.waitForChat(u"1 file rewound."_s);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), "quince\r\n");
        QCOMPARE(bench.scratch.read(u"b.txt"_s), "plum\n");

        bench.converse(u"Next"_s, u"Three."_s);
        const QString sent = QString::fromUtf8(bench.server.requests().last().bytes);
        VERIFY_CONTAINS(sent, u"Two."_s);
        VERIFY_CONTAINS(sent, u"has taken back"_s);
    }

    void theConversationAloneGoesBackToItsStart()
    {
        WindowBench bench;
        playTurnsToRewind(bench);
        bench.send(u"/rewind"_s);
        bench.find<QListWidget>(u"points"_s)->setCurrentRow(1);
        previewedFiles(bench);
        bench.click(u"conversationOnly"_s);
        confirm(bench);
        bench.waitForChat(u"The conversation was rewound."_s);
        QVERIFY(!bench.scratch.exists(u"b.txt"_s));

        bench.converse(u" again"_s, u"Anew."_s);
        const QString before = bench.chatText();
        VERIFY_LACKS(before, u"One."_s);
        bench.restart();
        bench.reopen(u"First"_s);
        bench.waitForChat(u"Anew."_s);
        QCOMPARE(bench.chatText(), before);
    }
};

SYSTOLE_TEST(RewindDialogTest)

} // namespace

#include "RewindDialogTest.moc"
