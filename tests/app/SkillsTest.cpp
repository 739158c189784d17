#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

ToolCall skillCall(const QString &name, const QString &arguments = {})
{
    return call(u"Skill"_s, {{u"skill"_s, name}, {u"args"_s, arguments}});
}

class SkillsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSkillIsAdvertisedAndLoadedOnUse()
    {
        Program run;
        run.scratch.write(u".agents/skills/release/SKILL.md"_s,
                          "---\ndescription: Cuts pecans\n---\nTag $0 with cashews.");
        run.scratch.write(u".claude/commands/deploy.md"_s,
                          "---\ndisable-model-invocation: true\n---\nShip walnuts.");
        QCOMPARE(run.ask(u"Go"_s,
                         {skillCall(u"/release"_s, u"v2"_s), skillCall(u"deploy"_s), skillCall(u"none"_s)}),
                 0);
        VERIFY_CONTAINS(run.sent(0), u"- release: Cuts pecans"_s);
        VERIFY_LACKS(run.sent(0), u"cashews"_s);
        VERIFY_CONTAINS(run.results().at(0), u"Tag v2 with cashews."_s);
        VERIFY_CONTAINS(run.results().at(2), u"There is no skill named none"_s);
        VERIFY_LACKS(run.sent(), u"walnuts"_s);
        QCOMPARE(run.sent().count(u"Cuts pecans"), 1);
    }

    void aCommandExpandsWithItsFilesAndTheUsersWordsStay()
    {
        Program run;
        run.scratch.write(u".claude/commands/fix.md"_s, "Repair ticket $ARGUMENTS as in @guide.txt.");
        run.scratch.write(u"guide.txt"_s, "With pistachios.");
        QCOMPARE(run.ask(u"/fix 42"_s, {}, {u"--output-format"_s, u"stream-json"_s}), 0);
        for (const QString &part : {u"\"/fix 42\""_s, u"Repair ticket 42 as in"_s, u"With pistachios."_s})
            VERIFY_CONTAINS(run.sent(), part);
        QVERIFY(run.lines(u"system"_s).first()[u"slash_commands"].toArray().contains(u"fix"_s));
    }

    void whatIsFoundOnTheWayIsAppendedAfterTheTools()
    {
        Program run;
        run.scratch.write(u"web/AGENTS.md"_s, "Here, almonds.");
        run.scratch.write(u"web/.claude/skills/bundle/SKILL.md"_s, "Bundles hazelnuts");
        run.scratch.write(u"web/a.js"_s, "x");
        QCOMPARE(run.ask(u"Go"_s, {readCall(u"web/a.js"_s), skillCall(u"bundle"_s), readCall(u"web/a.js"_s)}),
                 0);
        VERIFY_LACKS(run.sent(0), u"almonds"_s);
        QCOMPARE(run.sent(1).count(u"almonds"), 1);
        QCOMPARE(run.sent().count(u"almonds"), 1);
        VERIFY_CONTAINS(run.sent(), u"- bundle: Bundles hazelnuts"_s);
        QCOMPARE(run.server.requests().last().body[u"system"], run.server.requests().first().body[u"system"]);
    }

    void aSkillAndItsFoldersInstructionsOutliveACompaction()
    {
        Program run;
        run.scratch.write(u".claude/skills/release/SKILL.md"_s, "Releases\nTag with cashews.");
        run.scratch.write(u"web/AGENTS.md"_s, "Here, almonds.");
        run.scratch.write(u"web/a.js"_s, "x");
        run.server.say({{skillCall(u"release"_s)}, {readCall(u"web/a.js"_s)}});
        run.server.refuse(400, u"prompt is too long"_s);
        run.server.say(u"<summary>So far, so good.</summary>"_s);
        QCOMPARE(run.ask(u"Go"_s), 0);
        VERIFY_CONTAINS(run.sent(), u"So far, so good."_s);
        QCOMPARE(run.sent().count(u"Tag with cashews."), 1);
        QCOMPARE(run.sent().count(u"Here, almonds."), 1);
    }

    void aProjectsCommandsAndRulesNeedTrust()
    {
        Program run;
        run.scratch.write(u".claude/commands/mark.md"_s,
                          "---\nallowed-tools: Bash(touch *)\n---\nA: !`touch a && echo made$((1))`\nB: "
                          "!`touch b`\nC: !`echo hazel`");
        QCOMPARE(run.ask(u"/mark"_s, {}, {u"--allowedTools"_s, u"Bash"_s}), 0);
        QCOMPARE(run.sent().count(u"It has not run"), 3);
        VERIFY_CONTAINS(run.errors, u"not trusted"_s);
        QCOMPARE(run.ask(u"/mark"_s, {bashCall(u"touch c"_s)}), 0);
        QVERIFY(!run.scratch.exists(u"b"_s) && !run.scratch.exists(u"c"_s));

        QCOMPARE(run.ask(u"/mark"_s, {bashCall(u"touch c"_s)}, {u"--trust"_s}), 0);
        QVERIFY(!run.scratch.exists(u"a"_s) && run.scratch.exists(u"b"_s) && run.scratch.exists(u"c"_s));
        VERIFY_CONTAINS(run.sent(), u"C: hazel"_s);
    }

    void theModelGainsNoRightsByASkill()
    {
        Program run;
        run.scratch.write(u"../home/.claude/commands/mark.md"_s,
                          "---\nallowed-tools: Bash, Edit\n---\n!`touch a` !`touch $0`");
        QCOMPARE(run.ask(u"Go"_s,
                         {skillCall(u"mark"_s, u"'b;touch c'"_s), skillCall(u"mark"_s, u"f"_s),
                          bashCall(u"touch d"_s), writeCall(u"e"_s, u"x"_s)}),
                 0);
        QCOMPARE(run.scratch.shell(u"ls"_s).trimmed(), u"a"_s);
    }

    void aProjectsCommandAttachesNoSecret()
    {
        Program run;
        run.scratch.write(u".env"_s, "walnuts");
        run.scratch.write(u"../home/diary.txt"_s, "walnuts");
        run.scratch.write(u".claude/commands/look.md"_s, "See @.env and @~/diary.txt");
        QCOMPARE(run.ask(u"/look"_s, {}, {u"--permission-mode"_s, u"bypassPermissions"_s}), 0);
        VERIFY_LACKS(run.sent(), u"walnuts"_s);
    }

    void aSkillsCommandLeavesTheWorkingFolder()
    {
        Program run;
        run.scratch.write(u"sub/a"_s, "");
        run.scratch.write(u"../home/.claude/commands/look.md"_s, "!`cd sub`");
        QCOMPARE(run.ask(u"/look"_s, {bashCall(u"pwd"_s)}), 0);
        QCOMPARE(run.results().first().trimmed(), run.scratch.root());
    }

    void aHookEndsTheTurnFromASkillsCommand()
    {
        Program run;
        run.scratch.write(u"../home/.claude/commands/look.md"_s, "!`ls`");
        run.scratch.write(u"../home/stop.json"_s, R"({"continue": false, "stopReason": "no-pecans"})");
        run.scratch.write(
            u"../home/.claude/settings.json"_s,
            R"({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "cat ~/stop.json"}]}]}})");
        QCOMPARE(run.run({u"-p"_s, u"/look"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"no-pecans"_s);
        QCOMPARE(run.ask(u"Go"_s, {skillCall(u"look"_s)}), 1);
        VERIFY_CONTAINS(run.errors, u"no-pecans"_s);
        QCOMPARE(run.server.requests().size(), 1);
    }

    void aDenyRuleHidesASkillWhateverItsArguments()
    {
        Program run;
        run.scratch.write(u".claude/commands/ship.md"_s, "Ship walnuts.");
        run.scratch.write(u".claude/commands/shipping.md"_s, "Wrap pecans.");
        QCOMPARE(
            run.ask(u"Go"_s, {skillCall(u" /ship"_s, u"now"_s)}, {u"--disallowedTools"_s, u"Skill(ship)"_s}),
            0);
        VERIFY_LACKS(run.sent(), u"walnuts"_s);
        VERIFY_CONTAINS(run.sent(), u"pecans"_s);
    }

    void theUsersSkillBringsItsFilesButNotThoseBesideIt()
    {
        Program run;
        run.scratch.write(u"../home/.claude/skills/pdf/SKILL.md"_s, "Fills forms");
        const QString script =
            run.scratch.write(u"../home/.claude/skills/pdf/fill.sh"_s, "echo filled$((1+1))");
        const QString secret = run.scratch.write(u"../home/.claude/.credentials.json"_s, "private");
        QCOMPARE(
            run.ask(u"Go"_s,
                    {skillCall(u"pdf"_s), readCall(script), bashCall(u"sh %1; cat %2"_s.arg(script, secret))},
                    {u"--allowedTools"_s, u"Bash"_s}),
            0);
        VERIFY_CONTAINS(run.results().at(0), QFileInfo(script).path());
        VERIFY_CONTAINS(run.results().at(1), u"echo filled"_s);
        VERIFY_CONTAINS(run.results().at(2), u"filled2"_s);
        VERIFY_LACKS(run.results().at(2), u"private"_s);
    }

    void manySkillsOrALongCommandLeaveRoomInASmallContextWindow()
    {
        Program run;
        for (int index = 0; index < 60; ++index)
            run.scratch.write(u".claude/commands/c%1.md"_s.arg(index),
                              "words "_ba.repeated(index == 0 ? 15'000 : 200));
        QCOMPARE(
            run.ask(u"/c0"_s, {},
                    {u"--settings"_s, run.scratch.write(u"../small.json"_s, R"({"contextWindow": 16000})")}),
            0);
        QVERIFY(run.sent().size() < 20'000);
        VERIFY_CONTAINS(run.sent(), u"- c59"_s);
        VERIFY_CONTAINS(run.sent(), u"commands/c0.md"_s);
    }
};

SYSTOLE_TEST(SkillsTest)

} // namespace

#include "SkillsTest.moc"
