#include "ui/changes/RewindDialog.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/widgets/Button.h"

#include <QListWidget>

using namespace systole;
using namespace systole::testing;

namespace {

/// Runs two turns. The second runs a `sed -i` and an `rm`.
void playTurnsToRewind(WindowFixture &fixture)
{
    fixture.scratch.write(u"a.txt"_s, "pear\r\n");
    fixture.scratch.write(u"b.txt"_s, "plum\n");
    fixture.converse(u"First"_s, u"One."_s);
    fixture.server.say({{realBashCall(u"sed -i s/pear/quince/ a.txt && rm b.txt"_s)}});
    fixture.server.say(u"Two."_s);
    fixture.send(u"Second"_s);
    fixture.openDecision();
    fixture.press(Qt::Key_Return, Qt::ControlModifier);
    fixture.waitForChat(u"Two."_s);
    fixture.waitUntilIdle();
    fixture.focusPrompt();
}

/// Waits for the rewind dialog's preview, and returns its list of files.
QListWidget *previewedFiles(WindowFixture &fixture)
{
    auto *dialog = fixture.find<RewindDialog>();
    fixture.waitForKeyboard(dialog);
    dialog->arm();
    return fixture.find<QListWidget>(u"files"_s, dialog);
}

void confirm(WindowFixture &fixture)
{
    fixture.press(Qt::Key_Return, Qt::ControlModifier);
    waitUntil([&fixture] { return !fixture.visible<RewindDialog>(); });
    fixture.focusPrompt();
}

class RewindDialogTest : public QObject
{
    Q_OBJECT

private slots:
    void rewindingMoreFilesThanThePanelListsLeavesItEmpty()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              R"({"permissions": {"allow": ["Bash"]}})");
        fixture.server.say({{bashCall(u"for n in {1..210}; do echo $n > f$n; done"_s)}});
        fixture.converse(u"First"_s, u"One."_s);
        auto *panel = fixture.find<ChangesPanel>();
        waitUntil([panel] { return panel->shown().size() == 200; });
        fixture.send(u"/rewind"_s);
        QCOMPARE(previewedFiles(fixture)->count(), 210);
        confirm(fixture);
        waitUntil([panel] { return panel->shown().size() != 200; });
        QCOMPARE(panel->shown().size(), 0);
    }
    void aSedAndAnRmAreRewoundAndThatIsUndone()
    {
        WindowFixture fixture;
        playTurnsToRewind(fixture);
        auto *panel = fixture.find<ChangesPanel>();
        waitUntil([panel] { return panel->shown().size() == 2; });
        QVERIFY(panel->isObserved(fixture.scratch.path(u"b.txt"_s)));

        fixture.send(u"/rewind"_s);
        QCOMPARE(previewedFiles(fixture)->count(), 2);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "quince\r\n");
        confirm(fixture);
        fixture.waitForChat(u"The conversation and 2 files were rewound."_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "pear\r\n");
        QCOMPARE(fixture.scratch.read(u"b.txt"_s), "plum\n");
        VERIFY_LACKS(fixture.chatText(), u"Two."_s);
        QCOMPARE(fixture.promptText(), u"Second"_s);
        waitUntil([panel] { return panel->shown().isEmpty(); });

        fixture.converse(u", differently"_s, u"Three."_s);
        QVERIFY(fixture.server.requests().last().bytes.contains("One.")
                && !fixture.server.requests().last().bytes.contains("quince"));

        fixture.press(Qt::Key_Z, Qt::ControlModifier | Qt::AltModifier);
        fixture.find<QListWidget>(u"points"_s)->setCurrentRow(1);
        QCOMPARE(previewedFiles(fixture)->count(), 2);
        confirm(fixture);
        fixture.waitForChat(u"Two."_s);
        VERIFY_LACKS(fixture.chatText(), u"Three."_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "quince\r\n");
        QVERIFY(!fixture.scratch.exists(u"b.txt"_s));
    }

    void anObservedChangeCanBeLeftOutAfterARestart()
    {
        WindowFixture fixture;
        playTurnsToRewind(fixture);
        fixture.restart();
        fixture.reopen(u"First"_s);
        fixture.waitForChat(u"Two."_s);
        fixture.focusPrompt();

        fixture.send(u"/rewind"_s);
        QListWidget *files = previewedFiles(fixture);
        QCOMPARE(files->currentItem()->text(), u"a.txt"_s);
        QTest::keyClick(files, Qt::Key_Space);
        fixture.click(u"filesOnly"_s);
        // The selection of files is kept after a failed rewind.
        fixture.scratch.write(u"b.txt"_s, "mine");
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.find<QWidget>(u"problem"_s);
        QCOMPARE(previewedFiles(fixture)->item(0)->checkState(), Qt::Unchecked);
        files->item(1)->setCheckState(Qt::Checked);
        confirm(fixture);
        fixture.waitForChat(u"1 file rewound."_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "quince\r\n");
        QCOMPARE(fixture.scratch.read(u"b.txt"_s), "plum\n");

        fixture.converse(u"Next"_s, u"Three."_s);
        const QString sent = QString::fromUtf8(fixture.server.requests().last().bytes);
        VERIFY_CONTAINS(sent, u"Two."_s);
        VERIFY_CONTAINS(sent, u"has taken back"_s);
    }

    void theConversationAloneGoesBackToItsStart()
    {
        WindowFixture fixture;
        playTurnsToRewind(fixture);
        fixture.send(u"/rewind"_s);
        fixture.find<QListWidget>(u"points"_s)->setCurrentRow(1);
        previewedFiles(fixture);
        fixture.click(u"conversationOnly"_s);
        confirm(fixture);
        fixture.waitForChat(u"The conversation was rewound."_s);
        QVERIFY(!fixture.scratch.exists(u"b.txt"_s));

        fixture.converse(u" again"_s, u"Anew."_s);
        const QString before = fixture.chatText();
        VERIFY_LACKS(before, u"One."_s);
        fixture.restart();
        fixture.reopen(u"First"_s);
        fixture.waitForChat(u"Anew."_s);
        QCOMPARE(fixture.chatText(), before);
    }
};

SYSTOLE_TEST(RewindDialogTest)

} // namespace

#include "RewindDialogTest.moc"
