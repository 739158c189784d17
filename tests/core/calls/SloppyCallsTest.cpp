#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

using namespace systole;
using namespace systole::testing;

namespace {

class SloppyCallsTest : public QObject
{
    Q_OBJECT

private slots:
    void anUnknownArgumentIsRefused()
    {
        ToolFixture fixture;
        const ToolResult result = fixture.run(bashCall(u"touch a"_s, json("{'workdir': 'pkg'}")));
        VERIFY_CONTAINS(result.text, u"no `workdir`"_s);
        VERIFY_CONTAINS(result.text, u"command, "_s);
        QVERIFY(!fixture.scratch.exists(u"a"_s));
        QVERIFY(!fixture.run(bashCall(u"true"_s, json("{'workdir': null}"))).isError);
    }

    void valuesWrittenAsStringsAreTaken()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n1\n");
        QCOMPARE(fixture.run(call(u"read"_s, json("{'file_path': 'a', 'offset': '2'}"))).text, u"2\t1\n"_s);
        fixture.run(
            call(u"EDIT"_s,
                 json("{'file_path': 'a', 'old_string': '1', 'new_string': '[2]', 'replace_all': 'True'}")));
        QCOMPARE(fixture.scratch.read(u"a"_s), "[2]\n[2]\n");
        VERIFY_CONTAINS(
            fixture
                .run(call(u"TodoWrite"_s, {{u"todos"_s, uR"([{"content": "x", "status": "completed"}])"_s}}))
                .text,
            u"1 of 1 done"_s);
    }

    void rulesSeeTheCallAsItWasMeant()
    {
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash'], 'deny': ['Bash(run_in_background:true)']}");
        VERIFY_CONTAINS(
            fixture.run(call(u"bash"_s, json("{'command': 'true', 'run_in_background': 'TRUE'}"))).text,
            u"rule Bash(run_in_background:true)"_s);
    }

    void aDenialSaysWhatWouldWork()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.policy.canAsk = false;
        VERIFY_CONTAINS(fixture.run(bashCall(u"make"_s, json("{'run_in_background': true}"))).text,
                        u"Without run_in_background"_s);
    }
};

SYSTOLE_TEST(SloppyCallsTest)

} // namespace

#include "SloppyCallsTest.moc"
