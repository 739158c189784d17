#include "core/context/SystemPrompt.h"
#include "core/store/Project.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QStringEncoder>

using namespace systole;
using namespace systole::testing;

namespace {

struct Fixture : Scratch {
    void load(const QByteArray &settings = "{}", const QString &folder = {})
    {
        access.policy = openProject(path(folder), locations(), {.flags = json(settings)}).value().policy;
        instructions = Instructions::load(locations(), access);
    }

    static QString textsOf(const QList<Instruction> &list)
    {
        QStringList texts;
        std::ranges::transform(list, std::back_inserter(texts), &Instruction::text);
        return texts.join(u" | ");
    }

    QString unconditional(const QByteArray &settings = "{}", const QString &folder = {})
    {
        load(settings, folder);
        return textsOf(instructions.unconditional());
    }

    QString afterWorkOn(const QString &name)
    {
        instructions.loadForPath(path(name), access);
        return textsOf(instructions.pathScoped());
    }

    QString warnings() { return instructions.takeWarnings().join(u'\n'); }

    Instructions::Access access;
    Instructions instructions;
};

class InstructionsTest : public QObject
{
    Q_OBJECT

private slots:
    void theyGoFromTheGeneralToTheParticular()
    {
        Fixture f;
        const QStringList files{u"../home/.config/systole/AGENTS.md"_s,
                                u"../home/.codex/AGENTS.md"_s,
                                u"../home/.claude/CLAUDE.md"_s,
                                u"../home/.claude/rules/a.md"_s,
                                u"../home/code/AGENTS.md"_s,
                                u"../home/code/app/AGENTS.override.md"_s,
                                u"../home/code/app/CLAUDE.md"_s,
                                u"../home/code/app/.claude/CLAUDE.md"_s,
                                u"../home/code/app/CLAUDE.local.md"_s,
                                u"../home/code/app/.claude/rules/deep/b.md"_s};
        for (const QString &file : files + QStringList{u"../home/code/app/AGENTS.md"_s, u"../AGENTS.md"_s})
            f.write(file, file.toUtf8());
        QCOMPARE(f.unconditional("{}", u"../home/code/app"_s), files.join(u" | "));
        QCOMPARE(f.warnings(), QString());
    }

    void aboveTheProjectOnlyItsRepositoryIsRead()
    {
        Fixture f;
        f.write(u"../AGENTS.md"_s, "Anyone's");
        f.write(u"AGENTS.md"_s, "The repository's");
        f.write(u"packages/web/AGENTS.md"_s, "The package's");
        QCOMPARE(f.unconditional("{}", u"packages/web"_s), u"The package's"_s);
        f.write(u".git/HEAD"_s, "");
        QCOMPARE(f.unconditional("{}", u"packages/web"_s), u"The repository's | The package's"_s);
    }

    void aTextIsLoadedOnceHoweverItIsSaved()
    {
        Fixture f;
        const QString text = u"Use %1 核桃.\nAlways."_s;
        f.write(u"AGENTS.md"_s, text.toUtf8());
        f.write(u"CLAUDE.md"_s, "\xef\xbb\xbf" + QString(text).replace(u'\n', u"\r\n"_s).toUtf8() + "\r\n");
        f.write(u"CLAUDE.local.md"_s,
                QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom).encode(text));
        QVERIFY(QFile::link(f.path(u"../my project/AGENTS.md"_s),
                            f.write(u".claude/x"_s, "").chopped(1) + u"CLAUDE.md"_s));
        QCOMPARE(f.unconditional(), text);
        QCOMPARE(buildSystemPrompt(f.root(), f.instructions.unconditional()).filter(text).size(), 1);
    }

    void importsAreFollowedButNotInCodeOrComments()
    {
        Fixture f;
        f.write(u"CLAUDE.md"_s,
                "See @docs/my\\ style.md, ask @alice, use @types/node.\n<!-- @b.md\nold "
                "-->\n`@b.md`\n```\n@b.md\n<!-- kept -->\n```\nme@b.md");
        f.write(u"docs/my style.md"_s, "Style @../CLAUDE.md (@more.txt)");
        f.write(u"docs/more.txt"_s, "More");
        f.write(u"b.md"_s, "Never");
        const QString texts = f.unconditional();
        QVERIFY(texts.endsWith(u"<!-- kept -->\n```\nme@b.md | Style @../CLAUDE.md (@more.txt) | More"));
        VERIFY_LACKS(texts, u"old"_s);
        QCOMPARE(f.warnings(), QString());
    }

    void whatIsBrokenIsNamedAndTheRestStillLoads()
    {
        Fixture f;
        f.write(u"AGENTS.md"_s, "huge "_ba.repeated(30'000));
        f.write(u"CLAUDE.md"_s, "@1.md @gone.md");
        for (int hop = 1; hop <= 5; ++hop)
            f.write(u"%1.md"_s.arg(hop), "@" + QByteArray::number(hop + 1) + ".md");
        f.write(u".claude/rules/a.md"_s, "---\npaths\n---\nBroken");
        f.write(u".claude/rules/b.md"_s, "Whole");
        f.write(u".claude/rules/c.md"_s, QByteArray("\0\1\2", 3));
        QCOMPARE(f.unconditional(), u"@1.md @gone.md | @2.md | @3.md | @4.md | @5.md | Whole"_s);
        const QString warnings = f.warnings();
        for (const QString &part : {u"AGENTS.md is not used. It is larger than 128 KiB"_s,
                                    u"5.md is not used. It is more than 4 imports"_s,
                                    u"gone.md is not used. CLAUDE.md imports it"_s,
                                    u"a.md is not used. Its front matter is broken"_s, u"c.md is not used"_s})
            VERIFY_CONTAINS(warnings, part);
    }

    void aProjectReachesNoSecret()
    {
        Fixture f;
        QVERIFY(QFile::link(f.write(u"../home/id_rsa"_s, "private"), f.path(u"AGENTS.md"_s)));
        QVERIFY(QFile::link(f.path(u"../home"_s), f.write(u".claude/x"_s, "").chopped(1) + u"rules"_s));
        f.write(u"../home/diary.md"_s, "private");
        f.write(u".env"_s, "private");
        f.write(u"CLAUDE.md"_s, "@~/diary.md @.env");
        QCOMPARE(
            f.unconditional("{'permissions': {'deny': ['Read(.env)'], 'defaultMode': 'bypassPermissions'}}"),
            u"@~/diary.md @.env"_s);
        QCOMPARE(f.instructions.takeWarnings().size(), 4);

        f.access.readsAreWatched = true;
        VERIFY_LACKS(f.unconditional(), u"private"_s);
        QCOMPARE(f.unconditional("{'permissions': {'allow': ['Read(~/diary.md)']}}").count(u"private"), 1);
    }

    void aProjectImportsNothingThatIsKeptOutOfItsRepository()
    {
        Fixture f;
        for (const QString &name : {u".env.local"_s, u".git/config"_s, u"keys.json"_s})
            f.write(name, "private");
        f.write(u".gitignore"_s, "keys.json\nmine.md");
        f.write(u"package.json"_s, "public");
        f.write(u"mine.md"_s, "notes");
        f.write(u"CLAUDE.md"_s, "@.env.local @.git/config @keys.json **@package.json** 见：@mine.md。");
        QCOMPARE(f.unconditional().section(u" | "_s, 1), u"public | notes"_s);
        QCOMPARE(f.unconditional("{'permissions': {'allow': ['Read(keys.json)']}}").count(u"private"), 1);
    }

    void aFileThatTwoFoldersShareHoldsInBoth()
    {
        Fixture f;
        f.write(u"a/AGENTS.md"_s, "Shared");
        f.shell(u"mkdir b; ln -s ../a/AGENTS.md b/AGENTS.md"_s);
        f.load();
        f.afterWorkOn(u"a/x"_s);
        QCOMPARE(f.afterWorkOn(u"b/x"_s), u"Shared | Shared"_s);
    }

    void noTextMakesItHang()
    {
        Fixture f;
        for (const QByteArray &piece : {"`` ` "_ba, "<!--\n"_ba, "(@"_ba, "@a.md "_ba, " "_ba, "```x\n"_ba}) {
            f.write(u"AGENTS.md"_s, "x" + piece.repeated(120'000 / piece.size()) + "x");
            QVERIFY(f.unconditional().startsWith(u'x'));
            QVERIFY(f.instructions.takeWarnings().size() <= 20);
        }
    }

    void theUsersOwnFileImportsFromAnywhere()
    {
        Fixture f;
        f.write(u"../home/.claude/CLAUDE.md"_s, "@~/notes/me.md");
        f.write(u"../home/notes/me.md"_s, "I like tabs");
        QCOMPARE(f.unconditional(), u"@~/notes/me.md | I like tabs"_s);
    }

    void nestedFilesWaitForWorkInTheirFolder()
    {
        Fixture f;
        f.write(u"api/AGENTS.md"_s, "Api");
        f.write(u"api/v2/CLAUDE.md"_s, "Two");
        f.write(u"node_modules/x/AGENTS.md"_s, "A stranger's");
        QCOMPARE(f.unconditional(), QString());
        QCOMPARE(f.afterWorkOn(u"node_modules/x/a.js"_s) + f.afterWorkOn(u"a.py"_s)
                     + f.afterWorkOn(u"../outside/a"_s),
                 QString());
        QCOMPARE(f.afterWorkOn(u"api/v2/deep/a.py"_s), u"Api | Two"_s);
        QCOMPARE(f.afterWorkOn(u"api/b.py"_s), u"Api | Two"_s);
    }

    void aRuleWaitsForOneOfItsPaths_data()
    {
        QTest::addColumn<QByteArray>("paths");
        QTest::newRow("a list") << "\n  - \"lib/**\"\n  - \"src/**/*.{ts,tsx}\""_ba;
        QTest::newRow("without quotes") << "\n  - lib/**\n  - **/*.tsx"_ba;
        QTest::newRow("with commas") << " lib/**, src/**/*.{ts,tsx}"_ba;
        QTest::newRow("braces in brackets") << " [src/**/*.{ts,tsx}]"_ba;
        QTest::newRow("stars in brackets") << " [**/*.tsx, 'lib/**']"_ba;
        QTest::newRow("with a comment") << "\n- **/*.tsx # views"_ba;
        QTest::newRow("a bare name") << " *.tsx"_ba;
        QTest::newRow("a folder") << " [./src/ui/]"_ba;
    }

    void aRuleWaitsForOneOfItsPaths()
    {
        QFETCH(QByteArray, paths);
        Fixture f;
        f.write(u".claude/rules/ts.md"_s,
                QByteArray("\xef\xbb\xbf---\nunknown: {a: 1}\npaths:" + paths + "\n---\nTyped\n")
                    .replace("\n", "\r\n"));
        QCOMPARE(f.unconditional(), QString());
        QCOMPARE(f.afterWorkOn(u"src/a.py"_s), QString());
        QCOMPARE(f.afterWorkOn(u"src/ui/a.tsx"_s), u"Typed"_s);
    }

    void whatDoesNotFitIsOnlyNamed()
    {
        const QList<Message> reminders = instructionReminders(
            u"/p"_s,
            {{u"/p/a/AGENTS.md"_s, QString(400, u'a'), false, u"a/"_s},
             {u"/p/b/AGENTS.md"_s, u"</systole-note>"_s + QString(400, u'b'), false, u"b/"_s}},
            150);
        QVERIFY(!reminders[0].text().contains(u"aaa") && reminders[0].text().contains(u"a/AGENTS.md"));
        QVERIFY(reminders[1].text().contains(u"bbb") && reminders[1].text().count(u"</systole-note>") == 1);
    }
};

SYSTOLE_TEST(InstructionsTest)

} // namespace

#include "InstructionsTest.moc"
