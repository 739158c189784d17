#include "tests/support/Calls.h"
#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/review/BulkReviewDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/Widgets.h"

#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

class TrialReviewTest : public QObject
{
    Q_OBJECT

private slots:
    void aCommandsChangesAreReviewedBelowItsOutput()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"a.py"_s, "x=1\n");
        fixture.scratch.write(u"format.sh"_s, "sed -i 's/=/ = /' a.py; echo '<b>1</b> file reformatted'");
        fixture.server.say({{bashCall(u"sh format.sh"_s)}});
        fixture.server.say(u"Formatted."_s);
        fixture.send(u"Format it"_s);

        fixture.openDecision();
        auto *dialog = fixture.find<ReviewDialog>();
        QCOMPARE(fixture.find<QPlainTextEdit>(u"trialCommands"_s, dialog)->toPlainText(),
                 u"$ sh format.sh"_s);
        QCOMPARE(fixture.find<QPlainTextEdit>(u"trialOutput"_s, dialog)->toPlainText(),
                 u"<b>1</b> file reformatted"_s);
        VERIFY_CONTAINS(fixture.chatText(), u"changed 1 file, not yet on disk"_s);
        QCOMPARE(fixture.scratch.read(u"a.py"_s), "x=1\n");

        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"Formatted."_s);
        QCOMPARE(fixture.scratch.read(u"a.py"_s), "x = 1\n");
    }

    void afterAlwaysKeepABuildAsksNoMore()
    {
        WindowFixture fixture;
        fixture.scratch.write(u".gitignore"_s, "out/\n");
        fixture.scratch.write(u"build.sh"_s, "mkdir -p out; echo x >> out/log");
        fixture.server.say({{bashCall(u"sh build.sh"_s)}});
        fixture.server.say({{bashCall(u"sh build.sh"_s)}});
        fixture.server.say(u"Built."_s);
        fixture.send(u"Build it twice"_s);

        fixture.openDecision();
        auto *dialog = fixture.find<BulkReviewDialog>();
        QVERIFY(dialog->windowTitle().startsWith(u"Review changes"));
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"bulkChange"_s, dialog)->text(), u"out/ 1 file"_s);
        fixture.click(u"alwaysKeep"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"Built."_s);
        QCOMPARE(fixture.scratch.read(u"out/log"_s), "x\nx\n");
    }
};

SYSTOLE_TEST(TrialReviewTest)

} // namespace

#include "TrialReviewTest.moc"
