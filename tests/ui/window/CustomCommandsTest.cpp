#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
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
        WindowFixture fixture;
        fixture.waitUntilOpen();
        fixture.scratch.write(u".claude/commands/fixup.md"_s, "Repair $ARGUMENTS with pistachios.");
        fixture.scratch.write(u".claude/commands/cost.md"_s, "Not this one.");
        fixture.type(u"/fi"_s);
        fixture.find<CompletionList>();
        fixture.press(Qt::Key_Tab);
        QCOMPARE(fixture.promptText(), u"/fixup "_s);
        fixture.converse(u"42"_s, u"Done."_s);
        QCOMPARE(fixture.chatText(), u"/fixup 42\nDone."_s);
        QVERIFY(fixture.server.requests().last().bytes.contains("Repair 42 with pistachios."));

        fixture.send(u"/cost "_s);
        fixture.waitForChat(u"Total"_s);
    }

    void itsRulesAreShownForTrustAndHoldForOneTurn()
    {
        WindowFixture fixture;
        fixture.scratch.write(u".claude/commands/mark.md"_s,
                              "---\nallowed-tools: Bash(touch *)\n---\nOn !`echo hazel`");
        fixture.restart();
        fixture.openDecision();
        const QString shown = fixture.find<QTextEdit>(u"grants"_s)->toPlainText();
        VERIFY_CONTAINS(shown, u"echo hazel\n/mark · .claude/commands/mark.md"_s);
        VERIFY_CONTAINS(shown, u"Bash(touch *)"_s);
        fixture.find<TrustDialog>()->arm();
        fixture.click(u"approve"_s);
        QCOMPARE(waitFor(fixture.backend.readSettings(fixture.scratch.root()))->trust.state,
                 FolderTrust::State::Trusted);
        fixture.focusPrompt();

        fixture.server.say({{realBashCall(u"touch a"_s)}});
        fixture.converse(u"/mark now"_s, u"Marked."_s);
        QVERIFY(fixture.scratch.exists(u"a"_s)
                && fixture.server.requests().last().bytes.contains("On hazel"));
        fixture.server.say({{realBashCall(u"touch b"_s)}});
        fixture.send(u"Again"_s);
        fixture.find<QWidget>(u"attentionBar"_s);
        QVERIFY(!fixture.scratch.exists(u"b"_s));
    }

    void theInspectorListsTheInstructionsThatWereLoaded()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"AGENTS.md"_s, "Walnuts.");
        fixture.scratch.write(u"web/CLAUDE.md"_s, "Almonds.");
        fixture.scratch.write(u"api/CLAUDE.md"_s, "Pecans.");
        fixture.server.say({{readCall(fixture.scratch.write(u"web/a.js"_s, "x"))}});
        fixture.converse(u"Go"_s, u"Done."_s);
        fixture.choose(u"Context and Cost…"_s);
        fixture.find<QWidget>(u"lastMiss"_s);
        QString lines;
        for (const SpanLabel *line : fixture.find<ContextInspector>()->findChildren<SpanLabel *>(u"line"_s))
            lines += line->text() + u'\n';
        VERIFY_CONTAINS(lines, u"\nAGENTS.md "_s);
        VERIFY_CONTAINS(lines, u"\nweb/CLAUDE.md for web/"_s);
        VERIFY_LACKS(lines, u"api/"_s);
    }
};

SYSTOLE_TEST(CustomCommandsTest)

} // namespace

#include "CustomCommandsTest.moc"
