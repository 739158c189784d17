#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/UserNamespaces.h"

#include <QDir>
#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests the engine on a system where the sandbox cannot start.
class NoSandboxTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { denyUserNamespaces(); }

    void nothingIsApprovedOnTheStrengthOfAMissingSandbox()
    {
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash', 'Unsandboxed(make *)']}");
        const CheckedCall checked = fixture.checkPermission(bashCall(u"touch a"_s));
        QCOMPARE(checked.verdict.outcome, Permission::Ask);
        VERIFY_CONTAINS(checked.action.sandboxProblem, u"user namespaces"_s);
        QCOMPARE(fixture.checkPermission(bashCall(u"git status"_s)).verdict.outcome, Permission::Ask);
        QCOMPARE(fixture.checkPermission(bashCall(u"ls; make"_s)).verdict.outcome, Permission::Allow);
        fixture.policy.mode = PermissionMode::Plan;
        QCOMPARE(fixture.checkPermission(bashCall(u"make"_s)).verdict.outcome, Permission::Ask);
    }

    void withoutASandboxNoRequestIsMade_data()
    {
        QTest::addColumn<bool>("isSwitchedOff");
        QTest::addColumn<QString>("remedy");
        QTest::newRow("broken") << false << u"user namespaces"_s;
        QTest::newRow("switched off") << true << u"sandbox.enabled"_s;
    }

    void withoutASandboxNoRequestIsMade()
    {
        QFETCH(const bool, isSwitchedOff);
        QFETCH(const QString, remedy);
        Program program;
        QJsonObject settings =
            json("{'hooks': {'SessionStart': [{'hooks': [{'type': 'command', 'command': 'touch a'}]}], "
                 "'SessionEnd': [{'hooks': [{'type': 'command', 'command': 'touch a'}]}]}}");
        settings.insert(u"sandbox", QJsonObject{{u"enabled"_s, !isSwitchedOff}});
        program.scratch.write(u"../home/.config/systole/settings.json"_s, QJsonDocument(settings).toJson());
        QCOMPARE(program.run({u"-p"_s, u"Go"_s, u"--permission-mode=draft"_s}), 1);
        VERIFY_CONTAINS(program.errors, u"Draft mode is not available"_s);
        VERIFY_CONTAINS(program.errors, remedy);
        QVERIFY(program.server.requests().isEmpty());
        QVERIFY(!program.scratch.exists(u"a"_s));
        QVERIFY(QDir(program.scratch.locations().draftFolder({})).isEmpty());
    }
};

SYSTOLE_TEST(NoSandboxTest)

} // namespace

#include "NoSandboxTest.moc"
