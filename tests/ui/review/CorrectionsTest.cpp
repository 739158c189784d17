#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/diff/DiffView.h"
#include "ui/review/CommentBox.h"
#include "ui/review/HunkEditor.h"
#include "ui/review/ReviewDialog.h"

#include <QAbstractButton>
#include <QSaveFile>
#include <QSignalSpy>
#include <QTreeView>

using namespace systole;
using namespace systole::testing;

namespace {

/// Opens a review of two hunks, and gives it the keyboard focus.
class ReviewFixture : public WindowFixture
{
public:
    explicit ReviewFixture(const QByteArray &original = "tries = 3\na\nb\nwait = 1\n")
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

    /// Saves the file by replacing it, as editors do. Once the review shows the change, checks that the
    /// button's text, without its count of unseen hunks, is `approval`.
    void saveElsewhere(const QByteArray &content, const QString &approval)
    {
        const QSignalSpy shown(find<QTreeView>(u"hunks"_s)->model(), &QAbstractItemModel::dataChanged);
        QSaveFile file(scratch.path(u"retry.py"_s));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) > 0 && file.commit());
        waitUntil([&shown] { return !shown.isEmpty(); });
        QCOMPARE(find<QAbstractButton>(u"approve"_s)->text().section(u',', 0, 0), approval);
        dialog->arm();
    }

    /// Clicks the button, and returns the tool results that the model receives.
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
        ReviewFixture fixture("\xef\xbb\xbftries = 3 # caf\xe9\r\na\r\nb\r\nwait = 1");
        fixture.type(u"re"_s);
        fixture.type(u"  re"_s);
        fixture.press(Qt::Key_Return);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(!fixture.visible<HunkEditor>());
        QVERIFY(fixture.dialog->isVisible());

        const QStringList told = fixture.conclude();
        QCOMPARE(fixture.onDisk(),
                 "\xef\xbb\xbf  re\r\n  tries = 5 # caf\xe9\r\na\r\nb\r\nwait = 2\r\njitter = True");
        VERIFY_CONTAINS(told[0], u"The user rewrote the following"_s);
        VERIFY_CONTAINS(told[0], u"1\t  re\n2\t  tries = 5"_s);
        VERIFY_LACKS(told[1], u"rewrote"_s);
        VERIFY_CONTAINS(told[1], u"5\twait = 2\n"_s);
        VERIFY_CONTAINS(fixture.chatText(), u"with your edits"_s);
    }

    void theEditorLeavesUnusualSpacesAlone()
    {
        ReviewFixture fixture("tries = 3 #\u00a0\u2028\u2029\r.\na\nb\nwait = 1\n");
        fixture.type(u"jrke"_s);
        fixture.type(u"re"_s);
        fixture.conclude();
        QCOMPARE(fixture.onDisk(), "retries = 5 #\u00a0\u2028\u2029\r.\na\nb\nwait = 1\n");
    }

    void anEditCanBeCancelledOrTakenBack()
    {
        ReviewFixture fixture;
        fixture.replaceFirstLine(u"one"_s);
        fixture.press(Qt::Key_Escape);
        QVERIFY(fixture.dialog->isVisible());
        fixture.type(u"j"_s);
        fixture.replaceFirstLine(u"two"_s);
        fixture.click(u"confirmInset"_s);
        fixture.type(u"e"_s);
        fixture.click(u"restoreProposal"_s);

        VERIFY_LACKS(fixture.conclude().join(u'\n'), u"rewrote"_s);
        QCOMPARE(fixture.onDisk(), "tries = 5\na\nb\nwait = 2\njitter = True\n");
    }

    void anEditThatCannotBeSavedHoldsTheDecision()
    {
        ReviewFixture fixture("tries = 3\n\xe9\nb\nwait = 1\n");
        fixture.type(u"e"_s);
        auto *editor = fixture.find<HunkEditor>();
        fixture.find<QPlainTextEdit>({}, editor)->insertPlainText(u"é"_s);
        fixture.click(u"approve"_s);
        VERIFY_CONTAINS(fixture.find<QLabel>({}, editor)->text(), u"only ASCII"_s);
        QVERIFY(fixture.dialog->isVisible());
    }

    void commentsReachTheModelWithTheLinesTheyNowHave()
    {
        ReviewFixture fixture;
        fixture.type(u"j"_s);
        fixture.press(Qt::Key_Down);
        fixture.type(u"c"_s);
        fixture.send(u"Make it a rate"_s);
        fixture.type(u"c"_s);
        fixture.type(u" or not"_s);
        fixture.press(Qt::Key_Escape);
        fixture.type(u"k"_s);
        fixture.press(Qt::Key_Left);
        fixture.type(u"c"_s);
        fixture.send(u"Why was it three?"_s);
        fixture.type(u"ue"_s);
        fixture.press(Qt::Key_Return);

        VERIFY_CONTAINS(fixture.conclude().last(),
                        u"On retry.py:1, the line `tries = 3`: Why was it three?\n"
                        u"On retry.py:6, the line `jitter = True`: Make it a rate"_s);
        VERIFY_LACKS(fixture.server.requests().last().results().last(), u"or not"_s);
    }

    void aCommentGoesWithARefusalTooUnlessItIsRemoved()
    {
        ReviewFixture fixture;
        fixture.type(u"c"_s);
        fixture.send(u"Never mind"_s);
        fixture.click(u"removeComment"_s);
        QVERIFY(!fixture.visible<CommentBox>());
        fixture.type(u"jc"_s);
        fixture.type(u"Too slow"_s);

        const QString told = fixture.conclude(u"refuse"_s).last();
        VERIFY_CONTAINS(told, u"On retry.py:4, the line `wait = 2`: Too slow"_s);
        VERIFY_LACKS(told, u"Never mind"_s);
    }

    void aSaveIsMergedAndShownWithTheChoicesKept()
    {
        ReviewFixture fixture;
        fixture.replaceFirstLine(u"tries = 4"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.type(u"jc"_s);
        fixture.send(u"Good"_s);
        fixture.saveElsewhere("import os\n\ntries = 3\na\nb\nwait = 1\n", u"Apply 2 hunks"_s);
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"notice"_s)->text(), u"merged"_s);
        QCOMPARE(fixture.find<CommentBox>()->comment().line.index, 5);

        VERIFY_CONTAINS(fixture.conclude().last(), u"On retry.py:6, the line `wait = 2`: Good"_s);
        QCOMPARE(fixture.onDisk(), "import os\n\ntries = 4\na\nb\nwait = 2\njitter = True\n");
    }

    void aHunkIsRejectedWhileItCollidesWithASave()
    {
        ReviewFixture fixture;
        fixture.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);
        fixture.saveElsewhere("tries = 9\na\nb\nwait = 9\n", u"Apply nothing"_s);
        fixture.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);

        const QString told = fixture.conclude().first();
        VERIFY_CONTAINS(told, u"1\ttries = 9\n"_s);
        VERIFY_CONTAINS(told, u"saved elsewhere during the review"_s);
        QCOMPARE(fixture.onDisk(), "tries = 9\na\nb\nwait = 2\njitter = True\n");
    }

    void anOpenEditorDoesNotOverwriteASave()
    {
        ReviewFixture fixture;
        fixture.replaceFirstLine(u"tries = 4"_s);
        fixture.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);
        fixture.conclude();
        QCOMPARE(fixture.onDisk(), "tries = 9\na\nb\nwait = 2\njitter = True\n");
    }

    void choicesOutlastSavesThatDoNotConcernThem()
    {
        ReviewFixture fixture;
        fixture.saveElsewhere("tries = 9\na\nb\nwait = 1\n", u"Apply 1 of 2 hunks"_s);
        fixture.type(u"aj"_s);
        fixture.replaceFirstLine(u"wait = 7"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.saveElsewhere("tries = 9\na\nx\nb\nwait = 1\n", u"Apply 2 hunks"_s);
        fixture.saveElsewhere("tries = 3\r\na\r\nb\r\nwait = 1\r\n", u"Apply 2 hunks"_s);

        VERIFY_LACKS(fixture.conclude().first(), u"rewrote"_s);
        QCOMPARE(fixture.onDisk(), "tries = 5\r\na\r\nb\r\nwait = 7\r\njitter = True\r\n");
    }

    void aCommentIsNeitherLostNorHidden()
    {
        ReviewFixture fixture;
        fixture.type(u"c"_s);
        fixture.type(u"Kept"_s);
        fixture.press(Qt::Key_Tab);
        fixture.find<CommentBox>()->setFocus();
        fixture.press(Qt::Key_Escape);
        QCOMPARE(fixture.find<CommentBox>()->comment().text, u"Kept"_s);

        fixture.type(u"je"_s);
        fixture.find<DiffView>({}, fixture.dialog)->setFocus();
        fixture.type(u"c"_s);
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"notice"_s)->text(), u"no line here"_s);
    }

    void foldsOpenFromTheKeyboardInBothStyles()
    {
        ReviewFixture fixture("tries = 3\n" + "same\n"_ba.repeated(20) + "wait = 1\n");
        auto *diff = fixture.find<DiffView>({}, fixture.dialog);
        const auto distance = [diff] { return (diff->headerRect(1).top() - diff->headerRect(0).top()); };
        const int folded = distance();
        fixture.type(u"o"_s);
        const int open = distance();
        QVERIFY(open > folded + 10 * lineHeight);
        fixture.click(u"unified"_s);
        QCOMPARE(distance(), open + lineHeight);
        fixture.type(u"uo"_s);
        QCOMPARE(distance(), folded);
    }
};

SYSTOLE_TEST(CorrectionsTest)

} // namespace

#include "CorrectionsTest.moc"
