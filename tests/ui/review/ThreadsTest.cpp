#include "tests/ui/review/DraftWindowFixture.h"
#include "ui/composer/PromptEdit.h"
#include "ui/review/CommentBox.h"
#include "ui/sessions/SessionSidebar.h"

#include <QApplication>
#include <QLineEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests the conversation in a review, and the review beside the chat.
class ThreadsTest : public QObject
{
    Q_OBJECT

    static QStringList remarksIn(DraftWindowFixture &fixture)
    {
        QStringList texts;
        for (const QLabel *label : fixture.window->findChildren<QLabel *>(u"remark"_s)) {
            if (label->isVisible())
                texts.append(label->text());
        }
        return texts;
    }

private slots:
    void aDockedReviewShowsTheAnswerBesideACommentOnARange()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i 's/2/two/; s/3/three/' a.txt"_s);
        fixture.review();
        fixture.type(u"d"_s);
        fixture.waitForKeyboard(fixture.window.get());
        QVERIFY(!fixture.find<ReviewDialog>()->isWindow() && !fixture.visible<SessionSidebar>());
        fixture.press(Qt::Key_Down, Qt::ShiftModifier);
        fixture.type(u"c"_s);
        fixture.send(u"Why both?"_s);
        fixture.server.add({.body = sse({{Text{u"Comment 1: For symmetry."_s}}}), .holdAt = 0});
        fixture.click(u"sendBack"_s);
        fixture.waitForChat(u"Comment 1, on a.txt:2-3, the lines from `two`: Why both?"_s);
        waitUntil([&] {
            return remarksIn(fixture) == QStringList{u"Why both?"_s} && fixture.server.requests().size() == 3;
        });
        fixture.server.release();
        waitUntil([&] { return remarksIn(fixture).endsWith(u"For symmetry."_s); });

        fixture.type(u"f"_s);
        fixture.press(Qt::Key_Delete);
        QCOMPARE(remarksIn(fixture), QStringList());
    }

    void aDockedReviewGetsItsKeysOnlyWhileItHasTheFocus()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i s/2/two/ a.txt"_s);
        fixture.review();
        fixture.type(u"d"_s);
        fixture.waitForKeyboard(fixture.window.get());
        fixture.press(Qt::Key_F, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget()->objectName(), u"findInDiff"_s);
        fixture.find<QPlainTextEdit>(u"prompt"_s)->setFocus();
        fixture.type(u"red"_s);
        fixture.server.say(u"Sure."_s);
        fixture.press(Qt::Key_Return);
        fixture.waitForChat(u"Sure."_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(fixture.find<SpanLabel>(u"totals"_s)->text(), u"1 accepted"_s);

        fixture.press(Qt::Key_R, Qt::ControlModifier);
        fixture.type(u"r"_s);
        fixture.press(Qt::Key_Escape);
        QVERIFY(!fixture.visible<ReviewDialog>() && fixture.visible<SessionSidebar>());
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), originalText);
        fixture.restart();
        fixture.reopen(u"Step 1"_s);
        fixture.find<QWidget>(u"attentionBar"_s);
        fixture.press(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(!fixture.find<ReviewDialog>()->isWindow());
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"totals"_s)->text(), u"1 rejected"_s);
        fixture.type(u"d"_s);
        QVERIFY(fixture.find<ReviewDialog>()->isWindow());
    }

    void aFindingIsDismissedOrSentToBeFixed()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i 's/1/won/; s/7/sevn/' a.txt"_s);
        fixture.review();
        fixture.server.sayInSubagent({},
                                     {{Text{u"a.txt:1: Risk. Odd.\na.txt:7: Likely bug. <b>Typo</b>."_s}}});
        fixture.press(Qt::Key_M, Qt::ShiftModifier);
        waitUntil([&] { return remarksIn(fixture).size() == 2; });
        fixture.type(u"f"_s);
        fixture.press(Qt::Key_Delete);
        fixture.type(u"f"_s);
        fixture.press(Qt::Key_F, Qt::ShiftModifier);
        fixture.server.say(u"Comment 1: Fixed."_s);
        fixture.click(u"sendBack"_s);
        fixture.waitForChat(u"Fixed."_s);
        QVERIFY(fixture.lastRequest().contains("Please fix this. (In reply to another model's finding")
                && !fixture.lastRequest().contains("Odd"));
        fixture.review();
        QCOMPARE(remarksIn(fixture),
                 (QStringList{u"Likely bug. <b>Typo</b>."_s, u"Please fix this."_s, u"Fixed."_s}));
    }

    void anEditIsExplainedWhileItWaitsAndItsCommentReachesTheChat()
    {
        DraftWindowFixture fixture;
        fixture.click(u"mode-default"_s);
        fixture.server.say({{writeCall(u"b.txt"_s, u"b\n"_s)}});
        fixture.focusPrompt();
        fixture.send(u"Go"_s);
        fixture.review();
        fixture.server.say(u"It adds b."_s);
        fixture.type(u"q"_s);
        waitUntil([&] { return remarksIn(fixture) == QStringList{u"It adds b."_s}; });
        fixture.type(u"c"_s);
        fixture.send(u"Add c too"_s);
        fixture.server.say(u"Will do."_s);
        fixture.approve();
        fixture.waitForChat(u"On b.txt:1, the line `b`: Add c too (In reply to “It adds b.”)"_s);
    }

    void theWorkingTreeCanOnlyBeCommentedOn()
    {
        DraftWindowFixture fixture;
        fixture.scratch.shell(
            u"git init -q; git add .; git -c user.name=T -c user.email=t@example.com commit -qm start; sed -i s/4/four/ a.txt"_s);
        fixture.restart();
        waitUntil([&fixture] {
            fixture.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
            return fixture.visible<ReviewDialog>();
        });
        auto *review = fixture.find<ReviewDialog>();
        fixture.waitForKeyboard(review);
        review->arm();
        QVERIFY(!fixture.visible<QWidget>(u"refuse"_s) && !fixture.visible<QWidget>(u"runCheck"_s));
        fixture.type(u"rec"_s);
        fixture.send(u"Undo this"_s);
        fixture.server.say(u"Undone."_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"Undone."_s);
        QVERIFY(fixture.lastRequest().contains("on a.txt:4, the line `four`: Undo this"));
    }
};

SYSTOLE_TEST(ThreadsTest)

} // namespace

#include "ThreadsTest.moc"
