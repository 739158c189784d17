#include "core/extensions/SkillScan.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

SkillScan scanOf(const Scratch &scratch)
{
    return SkillScan::of(scratch.locations(), scratch.root(), {}, {});
}

QString expanded(const QString &body, const QString &arguments)
{
    const Skill skill{.argumentNames = {u"issue"_s}, .body = body, .folder = u"/skill"_s};
    QString text;
    for (const Skill::Piece &piece : skill.expand(arguments, u"/project"_s))
        text += piece.isCommand ? u"<%1%2>"_s.arg(piece.isTainted ? u"tainted "_s : QString(), piece.text)
                                : piece.text;
    return text;
}

class SkillTest : public QObject
{
    Q_OBJECT

private slots:
    void frontMatterIsReadAsPeopleWriteIt_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("plain") << "---\nname: x\ndescription: 'Use when: asked'\n---\nBody"_ba;
        QTest::newRow("a colon without quotes")
            << "---\ndescription: Use when: asked\nargument-hint: [a] [b]\n---\nBody"_ba;
        QTest::newRow("folded")
            << "---\ndescription: >-\n  Use when:\n  asked\nmetadata:\n  a: [1]\n---\n\nBody\n"_ba;
        QTest::newRow("CRLF and a BOM")
            << "\xef\xbb\xbf--- \r\ndescription: \"Use when: asked\"\r\n---\r\nBody\r\n"_ba;
        QTest::newRow("wrapped, beside a broken key")
            << "---\nx: [a\ndescription: Use when:\n  asked\n---\nBody"_ba;
        QTest::newRow("on the next line")
            << "---\ndescription:\n  Use when: asked\n---\n<!-- !`rm` -->\nBody"_ba;
        QTest::newRow("in two fields") << "\n---\ndescription: 'Use when:'\nwhen_to_use: asked\n---\nBody"_ba;
    }

    void frontMatterIsReadAsPeopleWriteIt()
    {
        QFETCH(QByteArray, file);
        const Scratch scratch;
        const Skill skill = Skill::read(scratch.write(u"SKILL.md"_s, file), u"x"_s).value();
        QCOMPARE(skill.description, u"Use when: asked"_s);
        QCOMPARE(skill.body, u"Body"_s);
    }

    void itsFieldsAreUnderstood()
    {
        const Scratch scratch;
        const Skill skill =
            Skill::read(scratch.write(u"a.md"_s,
                                      "---\nargument-hint: [message]\nallowed-tools: Bash(git add:*), Read\n"
                                      "disable-model-invocation: true\n---\n# Commit it\nNow."),
                        u"a"_s)
                .value();
        QCOMPARE(skill.argumentHint, u"[message]"_s);
        QCOMPARE(skill.allowedTools, QStringList({u"Bash(git add:*)"_s, u"Read"_s}));
        QCOMPARE(skill.description, u"Commit it"_s);
        QVERIFY(!skill.isForModel && skill.isForUser);
    }

    void eachLocationIsScannedAndTheUsersSkillsComeFirst()
    {
        const Scratch scratch;
        for (const QString &file :
             u"../home/.claude/skills/a/SKILL.md,../home/.agents/skills/b/SKILL.md,.claude/skills/a/SKILL.md,"
             ".systole/skills/c/SKILL.md,.agents/skills/my skill/SKILL.md,.claude/commands/c.md,"
             ".claude/commands/git/提交.md,.claude/skills/empty/notes.txt"_s.split(u','))
            scratch.write(file, file.toUtf8());
        QStringList found;
        const SkillScan scan = scanOf(scratch);
        for (const Skill &skill : scan.skills())
            found.append(skill.name + u'=' + skill.body.section(u'/', 0, 0));
        QCOMPARE(found.join(u' '), u"a=.. b=.. c=.systole my-skill=.agents git:提交=.claude"_s);
        QCOMPARE(scan.warnings(), QStringList());
    }

    void aBrokenOneIsNamedAndTheRestStillLoad()
    {
        const Scratch scratch;
        scratch.write(u".claude/commands/open.md"_s, "---\ndescription: x\nBody");
        scratch.write(u".claude/commands/yaml.md"_s, "---\n\nno key\n---\nBody");
        scratch.write(u".claude/commands/gbk.md"_s, "\xc4\xe3\xba\xc3");
        scratch.write(u".claude/commands/whole.md"_s, "Body");
        scratch.write(u".env"_s, "private");
        scratch.write(u"../home/diary/SKILL.md"_s, "private");
        scratch.shell(
            u"ln -s ../../.env .claude/commands/env.md; ln -s . .claude/commands/loop; mkdir .claude/skills;"
            " ln -s ../../../home/diary .claude/skills/diary"_s);
        const SkillScan scan = scanOf(scratch);
        QCOMPARE(scan.skills().size(), 1);
        QCOMPARE(scan.warnings().size(), 5);
        VERIFY_CONTAINS(scan.warnings().join(u'\n'),
                        u"open.md is not used. Its front matter has no closing"_s);
        VERIFY_CONTAINS(scan.warnings().join(u'\n'),
                        u"yaml.md is not used. Its front matter is broken: line 3"_s);
    }

    void proseInFrontMatterStaysWhole()
    {
        const Scratch scratch;
        for (const QByteArray &text :
             {"Fixes #123 and more"_ba, "\"Foo\" and bar"_ba, QByteArray(50'000, '[')}) {
            const QString path =
                scratch.write(u"a.md"_s, "---\nx: " + text + "\ndescription: " + text + "\n---\nBody");
            QCOMPARE(Skill::read(path, u"a"_s).value().description.left(100),
                     QString::fromUtf8(text.left(100)));
        }
    }

    void argumentsTakeTheirPlaces()
    {
        QCOMPARE(expanded(u"$ARGUMENTS|$0|$ARGUMENTS[1]|$issue|${CLAUDE_SKILL_DIR}"_s, u"42 'two words'"_s),
                 u"42 'two words'|42|two words|42|/skill"_s);
        QCOMPARE(expanded(u"It costs $1.50 or $7 in $HOME."_s, u"a b"_s),
                 u"It costs $1.50 or $7 in $HOME.\n\nARGUMENTS: a b"_s);
        QCOMPARE(expanded(u"$0 $1"_s, u"$1 !`rm`"_s), u"$1 !`rm`"_s);
    }

    void commandsAreFoundAndTakeOnlyPlainArguments()
    {
        QCOMPARE(expanded(u"A !`git log $0` wow!`no`\n```!\nls\npwd\n```\nB"_s, u"main"_s),
                 u"A <git log main> wow!`no`\n<ls\npwd>\nB"_s);
        QCOMPARE(expanded(u"!`git log $ARGUMENTS`"_s, u"x; rm y"_s), u"<tainted git log x; rm y>"_s);
    }
};

SYSTOLE_TEST(SkillTest)

} // namespace

#include "SkillTest.moc"
