#include "app/CommandLine.h"
#include "core/base/Json.h"
#include "tests/core/remote/RemoteFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests how the link to another machine comes up, and what the user is told if it does not.
class ConnectingTest : public QObject
{
    Q_OBJECT

private slots:
    void aLoginScriptMayPrintAnythingAndFoldersStartAtHome()
    {
        const SshHost box;
        box.setProfile("echo Welcome; echo '{}'; printf 'no end'");
        box.scratch.write(u"../home/源 码/a"_s, "");
        RemoteClient client;
        for (const QString &folder : {u"box:源 码"_s, u"box:~/源 码/"_s})
            QCOMPARE(client.open({.folder = folder}).value().root, box.scratch.path(u"../home/源 码"_s));
        VERIFY_CONTAINS(client.open({.folder = u"box:missing"_s}).error().message, u"missing"_s);
        VERIFY_CONTAINS(client.open({.folder = u"box:"_s}).error().message, u"folder"_s);
    }

    void anUnsuitableSystoleGetsItsRemedy_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("remedy");
        QTest::newRow("missing") << QByteArray() << u"Install Systole"_s;
        QTest::newRow("old") << "echo \"Unknown option 'stdio'. See systole --help.\" >&2; exit 1"_ba
                             << u"too old"_s;
        QTest::newRow("other protocol")
            << "echo \"{'id':0,'result':{'type':'EngineInfo','value':{'protocol':99,'version':'9.9','isResumed':false,'lastRequest':0}}}\" | tr \"'\" '\"'\n"_ba
            << u"runs Systole 9.9"_s;
    }
    void anUnsuitableSystoleGetsItsRemedy()
    {
        QFETCH(const QByteArray, script);
        QFETCH(const QString, remedy);
        const SshHost box;
        RemoteClient client;
        client.settings.remotes[u"box"_s].program = box.scratch.path(u"it's here"_s);
        if (!script.isEmpty()) {
            box.scratch.write(u"it's here"_s, "#!/bin/sh\n" + script);
            box.scratch.shell(u"chmod +x it*"_s);
        }
        VERIFY_CONTAINS(client.open({.folder = box.folder()}).error().message, remedy);
        QCOMPARE(client.link().state, LinkStatus::State::Offline);
    }

    void theUserAnswersTheQuestionsOfSsh()
    {
        const SshHost box;
        box.scratch.shell(u"cd ../ssh; rm known_hosts; ssh-keygen -q -p -N 'open sésame' -a 1 -f user"_s);
        RemoteClient client;
        QList<SshQuestion::Kind> asked;
        bool trustsHost = false;
        connect(&client.hosts, &Hosts::asked, this, [&](const QString &, SshQuestion *question) {
            asked.append(question->kind());
            trustsHost ? question->answer(u"open sésame"_s) : question->refuse();
        });
        VERIFY_CONTAINS(client.open({.folder = box.folder()}).error().message,
                        u"Host key verification failed"_s);
        QVERIFY(!box.scratch.exists(u"../ssh/known_hosts"_s));

        trustsHost = true;
        QVERIFY(client.open({.folder = box.folder()}));
        using enum SshQuestion::Kind;
        QCOMPARE(asked, (QList{Confirmation, Confirmation, Secret}));
    }

    void aChangedHostKeyEndsTheReconnecting()
    {
        SshHost box;
        RemoteClient client;
        QVERIFY(client.open({.folder = box.folder()}));
        box.scratch.shell(u"cd ../ssh; echo box $(cat user.pub) > known_hosts"_s);
        box.network->setDown(true);
        box.network->setDown(false);
        waitUntil([&] { return client.link().state == LinkStatus::State::Offline; });
        VERIFY_CONTAINS(client.link().problem, u"HOST IDENTIFICATION HAS CHANGED"_s);
    }

    void aSilentLinkIsGivenUpAndTheAttemptsSlowDown()
    {
        SshHost box;
        RemoteClient client;
        client.reconnectsAtOnce = false;
        QVERIFY(client.open({.folder = box.folder()}));
        client.await<SandboxChecked>();
        box.network->freeze();
        const auto listed = client.session->send(request::ListCommands());
        while (client.link().isConnected())
            client.clock.advance(std::chrono::seconds(5));
        VERIFY_CONTAINS(client.link().problem, u"does not answer"_s);
        QVERIFY(waitFor(listed));

        box.network->setDown(true);
        waitUntil([&] { return !client.link().isConnected(); });
        box.network->setDown(false);
        // Only a request to the host tells whether an attempt is under way.
        client.clock.advance(Milliseconds(400));
        QVERIFY(!waitFor(client.box().readMemory(box.scratch.root())));
        client.clock.advance(Milliseconds(100));
        QVERIFY(waitFor(client.box().readMemory(box.scratch.root())));
    }

    void aSettingCanNameAnotherCommand()
    {
        SshHost box;
        box.network->setDown(true);
        RemoteClient client;
        client.settings.remotes[u"box"_s] = {
            u"env -i PATH=/usr/bin:/bin ANTHROPIC_API_KEY=sk ANTHROPIC_BASE_URL=%1 HOME=%2"_s.arg(
                box.server.url().toString(), box.scratch.locations().home),
            QCoreApplication::applicationDirPath() + u"/systole"_s};
        QVERIFY(client.open({.folder = box.folder()}));
        box.server.say(u"Hello."_s);
        client.ask(request::Submit{{u"Hi"_s}}).value();
        client.await<TurnEnded>();
        QCOMPARE(client.conversation(), (QStringList{u"Hi"_s, u"Hello."_s}));
        VERIFY_CONTAINS(client.ask(request::ForwardPort{{}, 8000}).error().message, u"only through ssh"_s);
    }

    void aProjectCannotNameTheCommand()
    {
        RemoteClient client;
        client.scratch.write(u".systole/settings.json"_s,
                             toJson(json("{'remotes': {'box': {'command': 'evil'}}}")));
        client.scratch.write(u"../home/.config/systole/settings.json"_s,
                             toJson(json("{'remotes': {'pod': {'command': 'kubectl'}}}")));
        const Settings settings = waitFor(client.local.readSettings(client.scratch.root())).value();
        QCOMPARE(settings.window.remotes.keys(), QStringList{u"pod"_s});
        VERIFY_CONTAINS(settings.warnings.join(u' '), u"remotes"_s);
    }

    void onlyAPlainNameIsAHost()
    {
        for (const QString &host : {u"box"_s, u"me@build.example"_s, u"me@[fe80::1]"_s, u"10.0.0.1"_s})
            QCOMPARE(hostOf(host + u":a:b"_s), host);
        for (const QString &local :
             {u"-oProxyCommand=x:a"_s, u"a@-x:b"_s, u"./a:b"_s, u"/a:b"_s, u"a b:c"_s, u"$(a):b"_s, u":a"_s})
            QCOMPARE(hostOf(local), QString());
        QCOMPARE(CommandLine::parse(u"systole box:src -r 12"_s.split(u' '))->session.id, u"box:12"_s);
        VERIFY_CONTAINS(
            CommandLine::parse(u"systole box:src --permission-mode plan"_s.split(u' ')).error().message,
            u"settings there"_s);
    }
};

SYSTOLE_TEST(ConnectingTest)

} // namespace

#include "ConnectingTest.moc"
