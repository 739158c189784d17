#include "core/base/Json.h"
#include "tests/core/remote/RemoteFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests what stays on which machine.
class RemoteTrustTest : public QObject
{
    Q_OBJECT

private slots:
    void aLentKeyServesOneSessionAndIsNeverStored()
    {
        SshHost box;
        box.setProfile("");
        box.server.lastWords = u"Hello."_s;
        RemoteClient client({{u"ANTHROPIC_API_KEY"_s, u"sk-lent"_s}},
                            {{u"baseUrl"_s, box.server.url().toString()}});
        const SessionInfo info = client.open({.folder = box.folder()}).value();
        Provider remote = info.settings.chosenProvider();
        QCOMPARE(waitFor(client.box().findKey(remote)), KeySource::None);
        QVERIFY(waitFor(client.hosts.lendKey(info.id, waitFor(client.hosts.findLendable(remote)).value())));
        const auto endOfATurn = [&client] {
            const qsizetype ended = only<TurnEnded>(client.events).size();
            client.ask(request::Submit{{u"Hi"_s}}).value();
            return client.await<TurnEnded>(ended + 1).turnResult.end;
        };
        QCOMPARE(endOfATurn(), EndReason::Completed);
        QVERIFY(box.server.requests().last().head.contains("sk-lent"));

        box.killEngine();
        waitUntil([&] { return client.losses == 1; });
        QVERIFY(client.resume(info.id));
        QCOMPARE(endOfATurn(), EndReason::Completed);

        QVERIFY(client.open({.folder = box.folder()}));
        QCOMPARE(endOfATurn(), EndReason::ModelFailed);
        QCOMPARE(box.scratch.shell(u"grep -rl sk-lent .. || true"_s), QString());

        remote.baseUrl = QUrl(u"http://elsewhere.invalid"_s);
        QVERIFY(!waitFor(client.hosts.findLendable(remote)));
    }

    void eachSettingGoesToItsMachineAndSecretsStay()
    {
        const SshHost box;
        box.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            toJson(json("{'editor': 'evil', 'env': {'TOKEN': 'secret'}, 'providers': {'anthropic': "
                        "{'headers': {'X-Key': 'secret'}}}, 'permissions': {'deny': ['Bash(rm *)']}}")));
        RemoteClient client;
        QVERIFY(client.open({.folder = box.folder()}));
        QVERIFY(waitFor(client.box().saveSetting(UserSetting::theme(ThemeChoice::Dark))));
        QVERIFY(waitFor(client.box().saveSetting(UserSetting::effort(Effort::Low))));
        const Settings there = waitFor(client.box().readSettings(box.scratch.root())).value();
        QCOMPARE(there.effort, Effort::Low);
        QCOMPARE(there.permissions.deny.first().text, u"Bash(rm *)"_s);
        QCOMPARE(there.window.theme, ThemeChoice::Dark);
        QCOMPARE(there.window.editor, QString());
        QVERIFY(there.variables.all().isEmpty() && there.chosenProvider().access.headers.isEmpty());
        QCOMPARE(waitFor(client.local.readSettings({}))->effort, std::nullopt);
        QVERIFY(!box.scratch.read(u"../home/.config/systole/settings.json"_s).contains("dark"));
        QVERIFY(waitFor(client.box().saveSetting(UserSetting::effort(std::nullopt))));
        QVERIFY(!box.scratch.read(u"../home/.config/systole/settings.json"_s).contains("effort"));
    }

    void theEnginesSocketIsPrivateAndOutOfTheSandboxsReach()
    {
        SshHost box;
        box.scratch.write(u"../home/.config/systole/settings.json"_s,
                          toJson(json("{'permissions': {'allow': ['Bash']}}")));
        RemoteClient client;
        QVERIFY(client.open({.folder = box.folder()}));
        const QString folder = box.scratch.locations().engineFolder();
        QCOMPARE(box.scratch.shell(u"stat -c %a "_s + folder).trimmed(), u"700"_s);

        box.scratch.write(
            u"reach.py"_s,
            "import os, socket\nos.chdir('" + folder.toUtf8()
                + "')\nsocket.socket(socket.AF_UNIX).connect('socket')\nprint('REACHED'.lower())\n");
        VERIFY_CONTAINS(box.scratch.shell(u"python3 reach.py"_s), u"reached"_s);
        box.server.say({{bashCall(u"python3 reach.py"_s)}});
        box.server.say(u"Done."_s);
        client.ask(request::Submit{{u"Go"_s}}).value();
        const QString output = client.await<ToolFinished>().text;
        VERIFY_CONTAINS(output, u"Traceback"_s);
        QVERIFY(!output.contains(u"reached"));
    }
};

SYSTOLE_TEST(RemoteTrustTest)

} // namespace

#include "RemoteTrustTest.moc"
