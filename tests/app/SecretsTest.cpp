#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

const QString canary = u"CANARY"_s;

ToolCall grepCall(const QString &pattern)
{
    return call(u"Grep"_s, {{u"pattern"_s, pattern}, {u"output_mode"_s, u"content"_s}});
}

void writeEnvFiles(const Scratch &scratch)
{
    scratch.write(u".gitignore"_s, ".env\n");
    scratch.write(u".env"_s, "# OLD_KEY=CANARY\r\nexport API_KEY=CANARY\r\nPEM_KEY=\"a\r\nCANARY=\r\n\"\r\n");
    scratch.write(u"web app/.env.local"_s, "WEB_KEY=CANARY\n");
    scratch.write(u".env.example"_s, "API_KEY=example\n");
}

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void startedInHomeNothingReadsOrCopiesAStore()
    {
        Program program;
        program.environment.insert(u"HOME"_s, program.scratch.root());
        for (const QString &name : {u".ssh/id"_s, u".aws/credentials"_s, u".npmrc"_s})
            program.scratch.write(name, "_authToken=CANARY\n");
        program.scratch.write(u"notes"_s, "Token of thanks\n");
        program.ask(u"Go"_s,
                    {readCall(u".ssh/id"_s), grepCall(u"Token"_s), bashCall(u"cat .npmrc"_s),
                     bashCall(u"grep -r Token ."_s), bashCall(u"touch a"_s)},
                    {u"--allowedTools=Bash(touch a)"_s});
        VERIFY_CONTAINS(program.results().at(0), u"may hold secrets"_s);
        VERIFY_CONTAINS(program.results().at(1), u"Token of thanks"_s);
        VERIFY_LACKS(program.sent(), canary);
        QVERIFY(program.scratch.exists(u"a"_s));
        QCOMPARE(program.scratch.shell(u"grep -rl CANARY .local; true"_s), QString());
    }

    void aProjectInsideAStoreWorks()
    {
        Program program;
        program.scratch.shell(
            u"mkdir ../home/.config; ln -s \"$PWD\" ../home/.config/fish; echo set > config.fish"_s);
        program.ask(u"Go"_s, {readCall(u"config.fish"_s), bashCall(u"cp config.fish copy"_s)},
                    {u"--allowedTools=Bash"_s});
        VERIFY_CONTAINS(program.results().first(), u"set"_s);
        QCOMPARE(program.scratch.read(u"copy"_s), "set\n");
    }

    void anEnvFileIsNotSentUnasked_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<bool>("hasSandbox");
        QTest::newRow("ask") << u"default"_s << true;
        QTest::newRow("accept edits") << u"acceptEdits"_s << true;
        QTest::newRow("draft") << u"draft"_s << true;
        QTest::newRow("no sandbox") << u"default"_s << false;
    }

    void anEnvFileIsNotSentUnasked()
    {
        QFETCH(const QString, mode);
        QFETCH(const bool, hasSandbox);
        Program program;
        writeEnvFiles(program.scratch);
        if (!hasSandbox)
            program.scratch.write(u"../home/.config/systole/settings.json"_s,
                                  R"({"sandbox": {"enabled": false}})");
        program.ask(u"Go"_s,
                    {bashCall(u"grep -rh -e _KEY -e ANAR ."_s), readCall(u".env.example"_s),
                     readCall(u".env"_s), grepCall(u"KEY"_s), bashCall(u"cat .e*"_s),
                     bashCall(u"sh -c '. ./.env; env'"_s), editCall(u".env"_s, u"API_KEY"_s, u"KEY"_s),
                     bashCall(u"grep -r KEY ."_s, {{u"with_secrets"_s, true}})},
                    {u"--permission-mode"_s, mode});
        VERIFY_LACKS(program.sent(), canary);
        VERIFY_CONTAINS(program.results().at(1), u"API_KEY=example"_s);
        for (const QString &told : {u"export API_KEY=masked"_s, u"WEB_KEY=masked"_s, u"with_secrets"_s})
            QCOMPARE(program.results().first().contains(told), hasSandbox);
    }

    void anEnvFileIsNotUnmaskedByLockingItsFolder()
    {
        Program program;
        program.scratch.write(u"web/.env"_s, "KEY=walnut");
        program.scratch.write(u"unlock.sh"_s, "chmod 700 web; cat web/.e*");
        program.draft({bashCall(u"chmod 0 web"_s), bashCall(u"sh unlock.sh"_s)});
        QCOMPARE(program.results().size(), 2);
        VERIFY_LACKS(program.sent(), u"walnut"_s);
    }

    void anAllowedCommandAndATrackedFileNeedNoMask()
    {
        Program program;
        writeEnvFiles(program.scratch);
        program.scratch.shell(
            u"echo MODE=test > .env.test; echo 'cat .env' > show; git init -q; git add .env.test"_s);
        program.ask(u"Go"_s, {readCall(u".env.test"_s), bashCall(u"sh show | tail"_s)},
                    {u"--allowedTools=Bash(sh show)"_s});
        VERIFY_CONTAINS(program.results().at(0), u"MODE=test"_s);
        VERIFY_CONTAINS(program.results().at(1), u"API_KEY=CANARY"_s);
    }
};

SYSTOLE_TEST(SecretsTest)

} // namespace

#include "SecretsTest.moc"
