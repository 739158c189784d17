#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/activity/ContextInspector.h"
#include "ui/composer/CompletionList.h"
#include "ui/settings/TrustDialog.h"

#include <QTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

class CustomCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewCommandIsOfferedAtOnceAndShownAsItWasTyped()
    {
        WindowBench bench;
        bench.waitUntilOpen();
        bench.scratch.write(u".claude/commands/fixup.md"_s, "Repair $ARGUMENTS with pistachios.");
        bench.scratch.write(u".claude/commands/cost.md"_s, "Not this one.");
        bench.type(u"/fi"_s);
        bench.find<CompletionList>();
        bench.press(Qt::Key_Tab);
        QCOMPARE(bench.promptText(), u"/fixup "_s);
        bench.converse(u"42"_s, u"Done."_s);
        QCOMPARE(bench.chatText(), u"/fixup 42\nDone."_s);
        QVERIFY(bench.server.requests().last().bytes.contains("Repair 42 with pistachios."));

        bench.send(u"/cost "_s);
        bench.waitForChat(u"Total"_s);
    }

    void itsRulesAreShownForTrustAndHoldForOneTurn()
    {
        WindowBench bench;
        bench.scratch.write(u".claude/commands/mark.md"_s,
                            "---\nallowed-tools: Bash(touch *)\n---\nOn !`echo hazel`");
        bench.restart();
        bench.openDecision();
        const QString shown = bench.find<QTextEdit>(u"grants"_s)->toPlainText();
        VERIFY_CONTAINS(shown, u"echo hazel\n/mark · .claude/commands/mark.md"_s);
        VERIFY_CONTAINS(shown, u"Bash(touch *)"_s);
        bench.find<TrustDialog>()->arm();
        bench.click(u"approve"_s);
        QCOMPARE(waitFor(bench.backend.readSettings(bench.scratch.root()))->trust.state,
                 FolderTrust::State::Trusted);
        bench.focusPrompt();

        bench.server.say({{bashCall(u"touch a"_s)}});
        bench.converse(u"/mark now"_s, u"Marked."_s);
        QVERIFY(bench.scratch.exists(u"a"_s) && bench.server.requests().last().bytes.contains("On hazel"));
        bench.server.say({{bashCall(u"touch b"_s)}});
        bench.send(u"Again"_s);
        bench.find<QWidget>(u"attentionBar"_s);
        QVERIFY(!bench.scratch.exists(u"b"_s));
    }

    void theInspectorListsTheInstructionsThatWereLoaded()
    {
        WindowBench bench;
        bench.scratch.write(u"AGENTS.md"_s, "Walnuts.");
        bench.scratch.write(u"web/CLAUDE.md"_s, "Almonds.");
        bench.scratch.write(u"api/CLAUDE.md"_s, "Pecans.");
        bench.server.say({{readCall(bench.scratch.write(u"web/a.js"_s, "x"))}});
        bench.converse(u"Go"_s, u"Done."_s);
        bench.choose(u"Context and Cost…"_s);
        bench.find<QWidget>(u"lastMiss"_s);
        QString lines;
        for (const RunLabel *line : bench.find<ContextInspector>()->findChildren<RunLabel *>(u"line"_s))
            lines += line->text() + u'\n';
        VERIFY_CONTAINS(lines, u"\nAGENTS.md "_s);
        VERIFY_CONTAINS(lines, u"\nweb/CLAUDE.md for web/"_s);
        VERIFY_LACKS(lines, u"api/"_s);
    }
};

SYSTOLE_TEST(CustomCommandsTest)

} // namespace

#include "CustomCommandsTest.moc"
