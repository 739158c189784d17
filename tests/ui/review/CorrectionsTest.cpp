#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/review/CommentBox.h"
#include "ui/review/DiffView.h"
#include "ui/review/HunkEditor.h"
#include "ui/review/ReviewDialog.h"

#include <QAbstractButton>
#include <QSaveFile>
#include <QSignalSpy>
#include <QTreeView>

using namespace systole;
using namespace systole::testing;

namespace {

/// A review of two hunks, which has the keyboard.
class ReviewBench : public WindowBench
{
public:
    explicit ReviewBench(const QByteArray &original = "tries = 3\na\nb\nwait = 1\n")
    {
        scratch.write(u"retry.py"_s, original);
        server.say({{editCall(u"retry.py"_s, u"tries = 3"_s, u"tries = 5"_s)},
                    {editCall(u"retry.py"_s, u"wait = 1"_s, u"wait = 2\njitter = True"_s)}});
        server.say(u"Understood."_s);
        send(u"Go"_s);
        openDecision();
        dialog = find<ReviewDialog>();
    }

    void replaceFirstLine(const QString &text)
    {
        type(u"e"_s);
        press(Qt::Key_End, Qt::ShiftModifier);
        type(text);
    }

    /// As editors do, by replacing the file. Once that is shown, the button must say `approval`.
    void saveElsewhere(const QByteArray &content, const QString &approval)
    {
        const QSignalSpy shown(find<QTreeView>(u"hunks"_s)->model(), &QAbstractItemModel::dataChanged);
        QSaveFile file(scratch.path(u"retry.py"_s));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) > 0 && file.commit());
        waitUntil([&shown] { return !shown.isEmpty(); });
        QCOMPARE(find<QAbstractButton>(u"approve"_s)->text(), approval);
        dialog->arm();
    }

    /// Returns what the model is told.
    QStringList conclude(const QString &button = u"approve"_s)
    {
        click(button);
        waitForChat(u"Understood."_s);
        return server.requests().last().results();
    }

    QByteArray onDisk() const { return scratch.read(u"retry.py"_s); }

    ReviewDialog *dialog = nullptr;
};

class CorrectionsTest : public QObject
{
    Q_OBJECT

private slots:
    void anEditedHunkLandsWithTheFilesOwnBytes()
    {
        ReviewBench bench("\xef\xbb\xbftries = 3 # caf\xe9\r\na\r\nb\r\nwait = 1");
        bench.type(u"re"_s);
        bench.type(u"  re"_s);
        bench.press(Qt::Key_Return);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(!bench.visible<HunkEditor>());
        QVERIFY(bench.dialog->isVisible());

        const QStringList told = bench.conclude();
        QCOMPARE(bench.onDisk(),
                 "\xef\xbb\xbf  re\r\n  tries = 5 # caf\xe9\r\na\r\nb\r\nwait = 2\r\njitter = True");
        VERIFY_CONTAINS(told[0], u"The user rewrote the following"_s);
        VERIFY_CONTAINS(told[0], u"1\t  re\n2\t  tries = 5"_s);
        VERIFY_LACKS(told[1], u"rewrote"_s);
        VERIFY_CONTAINS(told[1], u"5\twait = 2\n"_s);
        VERIFY_CONTAINS(bench.chatText(), u"with your edits"_s);
    }

    void theEditorLeavesUnusualSpacesAlone()
    {
        ReviewBench bench("tries = 3 #\u00a0\u2028\u2029\r.\na\nb\nwait = 1\n");
        bench.type(u"jrke"_s);
        bench.type(u"re"_s);
        bench.conclude();
        QCOMPARE(bench.onDisk(), "retries = 5 #\u00a0\u2028\u2029\r.\na\nb\nwait = 1\n");
    }

    void anEditCanBeCancelledOrTakenBack()
    {
        ReviewBench bench;
        bench.replaceFirstLine(u"one"_s);
        bench.press(Qt::Key_Escape);
        QVERIFY(bench.dialog->isVisible());
        bench.type(u"j"_s);
        bench.replaceFirstLine(u"two"_s);
        bench.click(u"confirmInset"_s);
        bench.type(u"e"_s);
        bench.click(u"restoreProposal"_s);

        VERIFY_LACKS(bench.conclude().join(u'\n'), u"rewrote"_s);
        QCOMPARE(bench.onDisk(), "tries = 5\na\nb\nwait = 2\njitter = True\n");
    }

    void anEditThatCannotBeSavedHoldsTheDecision()
    {
        ReviewBench bench("tries = 3\n\xe9\nb\nwait = 1\n");
        bench.type(u"e"_s);
        auto *editor = bench.find<HunkEditor>();
        bench.find<QPlainTextEdit>({}, editor)->insertPlainText(u"é"_s);
        bench.click(u"approve"_s);
        VERIFY_CONTAINS(bench.find<QLabel>({}, editor)->text(), u"only ASCII"_s);
        QVERIFY(bench.dialog->isVisible());
    }

    void commentsReachTheModelWithTheLinesTheyNowHave()
    {
        ReviewBench bench;
        bench.type(u"j"_s);
        bench.press(Qt::Key_Down);
        bench.type(u"c"_s);
        bench.send(u"Make it a rate"_s);
        bench.type(u"c"_s);
        bench.type(u" or not"_s);
        bench.press(Qt::Key_Escape);
        bench.type(u"k"_s);
        bench.press(Qt::Key_Left);
        bench.type(u"c"_s);
        bench.send(u"Why was it three?"_s);
        bench.type(u"ue"_s);
        bench.press(Qt::Key_Return);

        VERIFY_CONTAINS(bench.conclude().last(),
                        u"On retry.py:1, the line `tries = 3`: Why was it three?\n"
                        u"On retry.py:6, the line `jitter = True`: Make it a rate"_s);
        VERIFY_LACKS(bench.server.requests().last().results().last(), u"or not"_s);
    }

    void aCommentGoesWithARefusalTooUnlessItIsRemoved()
    {
        ReviewBench bench;
        bench.type(u"c"_s);
        bench.send(u"Never mind"_s);
        bench.click(u"removeComment"_s);
        QVERIFY(!bench.visible<CommentBox>());
        bench.type(u"jc"_s);
        bench.type(u"Too slow"_s);

        const QString told = bench.conclude(u"refuse"_s).last();
        VERIFY_CONTAINS(told, u"On retry.py:4, the line `wait = 2`: Too slow"_s);
        VERIFY_LACKS(told, u"Never mind"_s);
    }

    void aSaveIsMergedAndShownWithTheChoicesKept()
    {
        ReviewBench bench;
        bench.replaceFirstLine(u"tries = 4"_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.type(u"jc"_s);
        bench.send(u"Good"_s);
        bench.saveElsewhere("import os\n\ntries = 3\na\nb\nwait = 1\n", u"Apply 2 hunks"_s);
        VERIFY_CONTAINS(bench.find<RunLabel>(u"notice"_s)->text(), u"merged"_s);
        QCOMPARE(bench.find<CommentBox>()->comment().line.index, 5);

        VERIFY_CONTAINS(bench.conclude().last(), u"On retry.py:6, the line `wait = 2`: Good"_s);
        QCOMPARE(bench.onDisk(), "import os\n\ntries = 4\na\nb\nwait = 2\njitter = True\n");
    }

    void aHunkIsRejectedWhileItCollidesWithASave()
    {
        ReviewBench bench;
        bench.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);
        bench.saveElsewhere("tries = 9\na\nb\nwait = 9\n", u"Apply nothing"_s);
        bench.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);

        const QString told = bench.conclude().first();
        VERIFY_CONTAINS(told, u"1\ttries = 9\n"_s);
        VERIFY_CONTAINS(told, u"saved elsewhere during the review"_s);
        QCOMPARE(bench.onDisk(), "tries = 9\na\nb\nwait = 2\njitter = True\n");
    }

    void anOpenEditorDoesNotOverwriteASave()
    {
        ReviewBench bench;
        bench.replaceFirstLine(u"tries = 4"_s);
        bench.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);
        bench.conclude();
        QCOMPARE(bench.onDisk(), "tries = 9\na\nb\nwait = 2\njitter = True\n");
    }

    void choicesOutlastSavesThatDoNotConcernThem()
    {
        ReviewBench bench;
        bench.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);
        bench.type(u"aj"_s);
        bench.replaceFirstLine(u"wait = 7"_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.saveElsewhere("tries = 9\na\nx\nb\nwait = 1\n", u"Apply 2 hunks"_s);
        bench.saveElsewhere("tries = 3\r\na\r\nb\r\nwait = 1\r\n", u"Apply 2 hunks"_s);

        VERIFY_LACKS(bench.conclude().first(), u"rewrote"_s);
        QCOMPARE(bench.onDisk(), "tries = 5\r\na\r\nb\r\nwait = 7\r\njitter = True\r\n");
    }

    void aCommentIsNeitherLostNorHidden()
    {
        ReviewBench bench;
        bench.type(u"c"_s);
        bench.type(u"Kept"_s);
        bench.press(Qt::Key_Tab);
        bench.find<CommentBox>()->setFocus();
        bench.press(Qt::Key_Escape);
        QCOMPARE(bench.find<CommentBox>()->comment().text, u"Kept"_s);

        bench.type(u"je"_s);
        bench.find<DiffView>({}, bench.dialog)->setFocus();
        bench.type(u"c"_s);
        VERIFY_CONTAINS(bench.find<RunLabel>(u"notice"_s)->text(), u"no line here"_s);
    }

    void foldsOpenFromTheKeyboardInBothStyles()
    {
        ReviewBench bench("tries = 3\n" + "same\n"_ba.repeated(20) + "wait = 1\n");
        auto *diff = bench.find<DiffView>({}, bench.dialog);
        const auto distance = [diff] { return (diff->headerRect(1).top() - diff->headerRect(0).top()); };
        const int folded = distance();
        bench.type(u"o"_s);
        const int open = distance();
        QVERIFY(open > folded + 10 * lineHeight);
        bench.click(u"unified"_s);
        QCOMPARE(distance(), open + lineHeight);
        bench.type(u"uo"_s);
        QCOMPARE(distance(), folded);
    }
};

SYSTOLE_TEST(CorrectionsTest)

} // namespace

#include "CorrectionsTest.moc"
