#include "core/settings/SettingsWriter.h"
#include "core/store/Project.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QStringEncoder>

using namespace systole;
using namespace systole::testing;

namespace {

struct Fixture {
    Scratch scratch;
    const QString user = u"../home/.config/systole/settings.json"_s;
    const QString project = u".systole/settings.json"_s;

    QString write(const QString &name, QByteArray text) const
    {
        return scratch.write(name, text.replace('\'', '"'));
    }
    Result<Project> open(const SettingsOverrides &overrides = {}) const
    {
        return openProject(scratch.root(), scratch.locations(), overrides);
    }
};

class SettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void eachLayerBeatsThoseBelow()
    {
        const Fixture f;
        SettingsOverrides overrides;
        const auto model = [&] { return f.open(overrides)->settings.chosenProvider().model; };
        QCOMPARE(model(), u"claude-sonnet-5-6"_s);
        f.write(f.user, "{'model': 'user', 'permissions': {'deny': ['Bash']}}");
        QCOMPARE(model(), u"user"_s);
        f.write(f.project, "{'model': 'project', 'permissions': {'deny': ['Edit']}}");
        QCOMPARE(model(), u"project"_s);
        f.write(u".systole/settings.local.json"_s, "{'model': 'local'}");
        QCOMPARE(model(), u"local"_s);
        overrides.file = f.write(u"../outside/s.json"_s, "{'model': 'file'}");
        QCOMPARE(model(), u"file"_s);
        overrides.flags = json("{'model': 'flag'}");
        QCOMPARE(model(), u"flag"_s);
        f.write(u"../etc/settings.json"_s, "{'model': 'managed'}");
        QCOMPARE(model(), u"managed"_s);
        QCOMPARE(f.open(overrides)->policy.deny.size(), 2);
    }

    void anUntrustedProjectCanOnlyRestrict()
    {
        const Fixture f;
        f.write(f.project,
                "{'baseUrl': 'http://127.0.0.1:1', 'permissions': {'defaultMode': 'acceptEdits', 'allow': "
                "['Bash'],"
                " 'additionalDirectories': ['..'], 'ask': ['Read(.env)']}}");
        const Project untrusted = f.open().value();
        QCOMPARE(untrusted.settings.chosenProvider().baseUrl, Settings().chosenProvider().baseUrl);
        QCOMPARE(untrusted.policy.mode, PermissionMode::Default);
        QCOMPARE(untrusted.policy.workFolders, {f.scratch.root()});
        QVERIFY(untrusted.policy.allow.isEmpty());
        QCOMPARE(untrusted.policy.ask.size(), 1);
        QCOMPARE(untrusted.settings.trust.grants.size(), 4);
        QCOMPARE(untrusted.settings.trust.grants[1].text, f.scratch.path(u".."_s));

        const Project trusted = f.open({.trustProject = true}).value();
        QCOMPARE(trusted.policy.mode, PermissionMode::AcceptEdits);
        QCOMPARE(trusted.settings.warnings, QStringList());
    }

    void trustHoldsForTheGrantsAsTheyStood()
    {
        using enum FolderTrust::State;
        const Fixture f;
        const auto trust = [&f] { return f.open()->settings.trust; };
        const auto answer = [&](bool trusted) {
            return saveTrust(f.scratch.locations(), f.scratch.root(), trust().grants, trusted);
        };
        QCOMPARE(trust().state, Trusted);
        f.write(f.project, "{'permissions': {'allow': ['Bash(a)', 'Bash(b)']}}");
        QCOMPARE(trust().state, Undecided);
        QVERIFY(answer(true));
        QCOMPARE(f.open()->policy.allow.size(), 2);

        f.write(f.project, "{'model': 'other',\r\n'permissions': {'allow': ['Bash(b)']}}");
        QCOMPARE(trust().state, Trusted);
        f.write(u".claude/settings.local.json"_s, "{'disableAllHooks': true}");
        QCOMPARE(trust().state, Undecided);
        QVERIFY(f.open()->policy.allow.isEmpty());
        QVERIFY(answer(false));
        QCOMPARE(trust().state, Declined);
    }

    void noProjectCanSwitchTheGuardsOff()
    {
        const Fixture f;
        f.write(f.project,
                "{'sandbox': {'enabled': false}, 'permissions': {'defaultMode': 'bypassPermissions'}}");
        const Project project = f.open({.trustProject = true}).value();
        QVERIFY(project.policy.sandbox.enabled && project.policy.mode == PermissionMode::Default);
        QCOMPARE(project.settings.warnings.size(), 2);

        f.write(u"../etc/settings.json"_s, "{'permissions': {'disableBypassPermissionsMode': 'disable'}}");
        QVERIFY(!f.open({.flags = json("{'permissions': {'defaultMode': 'bypassPermissions'}}")}));
    }

    void anotherAgentsRulesApplyButNotWhatOnlyItUnderstands()
    {
        const Fixture f;
        f.write(u"../home/.claude/settings.json"_s,
                "{'permissions': {'defaultMode': 'auto', 'allow': ['Bash(make *)', 'broken('], "
                "'additionalDirectories': ['/absent']}}");
        f.write(u".claude/settings.json"_s, "{'model': 'theirs', 'permissions': {'deny': ['Read(.env)']}}");
        const Project project = f.open().value();
        QVERIFY(project.policy.allow.size() == 1 && project.policy.deny.size() == 1);
        QCOMPARE(project.settings.providers, Fixture().open()->settings.providers);

        const QString broken =
            f.write(u".claude/settings.json"_s, "{'permissions': {\n'deny': ['Read(.env']}}");
        VERIFY_CONTAINS(f.open().error().message, broken + u":2"_s);
    }

    void filesAsEditorsSaveThemWork()
    {
        const Fixture f;
        const QString text = u"{\r\n  \"model\": \"模型\"\r\n}\r\n"_s;
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            f.scratch.write(f.user, QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text));
            QCOMPARE(f.open()->settings.chosenProvider().model, u"模型"_s);
        }
        f.scratch.write(f.user, "\n");
        QVERIFY(f.open());
    }

    void aMistakeIsNamedAndStopsEverything_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("{\n'model': 'a',\noops\n}") << "settings.json:3: ";
        QTest::newRow("{'a': [{'b': '\\'['}, 1],\n'permissions': {'deny': [\n'Edit',\n'Bash(rm']}}")
            << "settings.json:4: ";
        QTest::newRow("{'permissions': {'deny': ['Bash'],\n'deny': []}}")
            << "settings.json:2: “permissions.deny” is given twice";
        QTest::newRow("{\n'sandbox': {\n'enabled': 'no'}}")
            << "settings.json:3: “sandbox.enabled” must be true or false";
        QTest::newRow("[]") << "expected a JSON object";
        QTest::newRow("{'maxTurns': '3'}") << "“maxTurns” must be a whole number";
        QTest::newRow("{'baseUrl': 'example'}") << "“baseUrl” must be an http";
        QTest::newRow("{'permissions': {'deny': 'Bash'}}") << "“permissions.deny” must be a list";
        QTest::newRow("{'permissions': {'deny': ['Bash(rm']}}") << "“Bash(rm” is not a valid rule";
    }

    void aMistakeIsNamedAndStopsEverything()
    {
        QFETCH(QString, message);
        const Fixture f;
        const QString path = f.write(f.user, QTest::currentDataTag());
        const auto project = f.open();
        QVERIFY(!project);
        VERIFY_CONTAINS(project.error().message, message);
        VERIFY_CONTAINS(project.error().message, path);
    }

    void anUnknownKeyIsReportedAndSurvivesSaving()
    {
        const Fixture f;
        f.write(f.user, "{'modle': 'typo'}");
        QVERIFY(UserSetting::model({defaultProvider, u"saved"_s}).save(f.scratch.locations()));
        QCOMPARE(f.open()->settings.chosenProvider().model, u"saved"_s);
        VERIFY_CONTAINS(f.open()->settings.warnings.join(u' '), u"“modle”"_s);
        f.write(f.user, "{'permissions': {'deny': ['Shell(rm *)', 'bash', 'mcp__*', '*']}}");
        QCOMPARE(f.open()->settings.warnings.filter(u"names no tool").size(), 1);
    }
};

SYSTOLE_TEST(SettingsTest)

} // namespace

#include "SettingsTest.moc"
