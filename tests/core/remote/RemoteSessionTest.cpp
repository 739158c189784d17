#include "tests/core/remote/RemoteFixture.h"
#include "tests/support/Seeds.h"
#include "tests/support/TestMain.h"

#include <QRandomGenerator>

#include <QSignalSpy>

#include <csignal>

using namespace systole;
using namespace systole::testing;

namespace {

QString screenOf(const QList<EventData> &events)
{
    QString text;
    for (const TerminalLine &line :
         only<TerminalUpdated>(events).value(only<TerminalUpdated>(events).size() - 1).frame.screen)
        text += line.text() + u'\n';
    return text;
}

/// Plays a working session, and returns what came of it. Each seed but 0 cuts the link at other points.
QStringList outcomeWithCuts(int seed)
{
    SshHost box;
    box.scratch.shell(u"echo one > a.txt; mkdir many; for n in $(seq 150); do echo $n > many/$n; done"_s);
    const QString longAnswer = box.scratch.shell(u"seq 900"_s);
    box.server.say({{readCall(u"a.txt"_s)}});
    box.server.say({{editCall(u"a.txt"_s, u"one"_s, u"one two"_s)}});
    box.server.say({{realBashCall(u"echo ran >> log.txt"_s)}});
    box.server.say(longAnswer);
    box.server.say({{bashCall(u"sed -i 's/$/ changed/' many/*"_s)}});
    box.server.say(u"Drafted."_s);
    box.server.say(u"Goodbye."_s);

    RemoteClient client;
    client.open({.folder = box.folder()}).value();
    QRandomGenerator random(seed);
    using enum FlakyNetwork::Direction;
    // A request takes about a hundred bytes, and what follows it takes up to some thousand.
    const auto send = [&](const auto &data) {
        if (seed > 0 && random.bounded(2) == 0)
            box.network->cutAfter(ToServer, random.bounded(1, 150));
        else if (seed > 0)
            box.network->cutAfter(ToClient, random.bounded(1, 1200));
        return client.ask(data).value();
    };
    send(request::Submit{{u"Edit and run."_s}});
    send(approvalOf(client.await<ApprovalRequested>(1).request));
    send(approvalOf(client.await<ApprovalRequested>(2).request));
    client.await<TurnEnded>(1);
    send(request::SetMode{PermissionMode::Draft});
    send(request::Submit{{u"Draft."_s}});
    client.await<TurnEnded>(2);
    const request::Decide apply = approvalOf(send(request::ReviewDraft()));

    // The engine is held in the middle of the apply, with some files written, while the link is cut.
    const auto applied = client.session->send(apply);
    if (seed > 0) {
        QCoreApplication::processEvents();
        const qint64 engine = box.engine();
        for (const QDeadlineTimer limit(waitTimeoutMs);
             !box.scratch.read(u"many/1"_s).contains("changed") && !limit.hasExpired();)
            QCoreApplication::processEvents();
        ::kill(pid_t(engine), SIGSTOP);
        box.network->setDown(true);
        box.network->setDown(false);
        ::kill(pid_t(engine), SIGCONT);
    }
    waitFor(applied).value();
    send(request::Submit{{u"Bye."_s}});
    client.await<TurnEnded>(3);

    if (seed > 0 && box.network->cuts() < 4)
        qFatal("The link was cut only %d times", box.network->cuts());
    QString streamed;
    for (const Delta &delta : only<Delta>(client.events))
        streamed += delta.text;
    return client.conversation() << streamed << box.scratch.shell(u"grep -r . | sort"_s)
                                 << u"%1 requests, %2 questions, %3 calls, %4 losses"_s
                                        .arg(box.server.requests().size())
                                        .arg(only<ApprovalRequested>(client.events).size())
                                        .arg(only<ToolFinished>(client.events).size())
                                        .arg(client.losses);
}

/// Tests a session on another machine, through a real sshd.
class RemoteSessionTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunWithCutsEndsLikeOneWithout()
    {
        const QStringList uncut = outcomeWithCuts(0);
        QCOMPARE(uncut.last(), u"7 requests, 2 questions, 4 calls, 0 losses"_s);
        VERIFY_CONTAINS(uncut.join(u'\n'), u"a.txt:one two\nlog.txt:ran\nmany/1"_s);
        QCOMPARE(uncut.join(u'\n').count(u" changed"), 150);
        for (const int seed : seedsUpTo(3))
            QCOMPARE(outcomeWithCuts(seed), uncut);
    }

    void anotherWindowTakesOverWithTheQuestionTheChoicesAndTheTerminal()
    {
        SshHost box;
        RemoteClient first;
        const QString id = first.open({.folder = box.folder()}).value().id;
        box.server.say(u"Hello."_s);
        box.server.say({{Text{u"Writing."_s}}, {writeCall(u"a.txt"_s, u"new\n"_s)}});
        box.server.lastWords = u"Done."_s;
        first.ask(request::Submit{{u"Hi"_s}}).value();
        first.await<TurnEnded>();
        first.ask(request::Submit{{u"Write"_s}}).value();
        const ApprovalRequest question = first.await<ApprovalRequested>().request;
        QVERIFY(first.ask(request::SaveProgress{
            question.id, 0, {.hunks = {{0, 0, {HunkChoice::Reject}}}, .note = u"Why?"_s}}));
        first.ask(request::Submit{{u"Queued"_s}}).value();
        const ComposerState unsent{{u"Half a"_s, {{u"pic"_s, Image{u"image/png"_s, "bytes"}}}}};
        first.ask(request::SaveComposerState{{{u"Half"_s, unsent.draft.attachments}}}).value();
        first.ask(request::SaveComposerState{unsent}).value();
        const QString terminal = first.ask(request::OpenTerminal()).value().id;
        first.ask(request::SendToTerminal{terminal, TerminalKey{.text = u"echo $((6*7))\n"_s}}).value();
        waitUntil([&] { return screenOf(first.events).contains(u"42\n"); });

        RemoteClient second;
        QCOMPARE(second.open({.kind = SessionChoice::Kind::Latest, .folder = box.folder()}).value().id, id);
        const ApprovalRequest again = second.await<ApprovalRequested>().request;
        const ReviewProgress progress = std::get<ReviewRequest>(again.subject).progress;
        QCOMPARE(progress.hunks[0][0].choice, HunkChoice::Reject);
        QCOMPARE(progress.note, u"Why?"_s);
        QCOMPARE(second.conversation(), first.conversation());
        QCOMPARE(second.await<ComposerStateLoaded>().unsent, unsent);
        QCOMPARE(second.await<QueueChanged>().prompts, QList<Prompt>{{u"Queued"_s}});
        QCOMPARE(second.await<TerminalFound>().terminal.id, terminal);
        VERIFY_CONTAINS(screenOf(second.events), u"42\n"_s);

        waitUntil([&] { return first.takeovers == 1; });
        QVERIFY(!first.ask(approvalOf(question)));
        QVERIFY(second.ask(approvalOf(again)));
        second.await<TurnEnded>();
        QCOMPARE(box.scratch.read(u"a.txt"_s), "new\n");
    }

    void aSessionAtWorkOutlivesItsWindowAndAnIdleEngineDoesNot()
    {
        SshHost box;
        box.server.add({sse({{Text{u"Late."_s}}}), 200, {}, 0});
        QString id;
        {
            RemoteClient first;
            id = first.open({.folder = box.folder()}).value().id;
            first.session->send(request::Submit{{u"Hi"_s}});
        }
        waitUntil([&] { return box.server.requests().size() == 1; });
        box.server.release();
        {
            RemoteClient second;
            QCOMPARE(second.resume(id).value().title, u"Hi"_s);
            waitUntil([&] { return second.conversation() == QStringList{u"Hi"_s, u"Late."_s}; });
        }
        const QString process = u"/proc/%1/exe"_s.arg(box.engine());
        waitUntil([&] { return !QFile::exists(process); });
    }

    void aKilledEngineIsReplacedAndTheSessionResumesAtItsQuestion()
    {
        SshHost box;
        RemoteClient client;
        const QString id = client.open({.folder = box.folder()}).value().id;
        box.server.say({{writeCall(u"a.txt"_s, u"new\n"_s)}});
        box.server.say(u"Done."_s);
        client.ask(request::Submit{{u"Write"_s}}).value();
        const ApprovalRequest question = client.await<ApprovalRequested>().request;
        client.ask(request::ListCommands()).value(); // The question is stored by now.
        box.network->setDown(true);
        client.session->send(
            request::SaveProgress{question.id, 0, {.hunks = {{0, 0, {HunkChoice::Reject}}}}});
        const auto decided = client.session->send(approvalOf(question));
        client.session->send(request::Submit{{u"In flight"_s}});
        box.killEngine();
        box.network->setDown(false);
        waitUntil([&] { return client.losses == 1; });
        QVERIFY(!waitFor(decided));
        QCOMPARE(client.await<PromptsReturned>().prompts, QList<Prompt>{{u"In flight"_s}});

        QVERIFY(client.resume(id));
        const ApprovalRequest again = client.await<ApprovalRequested>().request;

        QCOMPARE(std::get<ReviewRequest>(again.subject).progress.hunks.value(0).value(0).choice,
                 HunkChoice::Reject);

        QVERIFY(client.ask(approvalOf(again)));
        client.await<TurnEnded>();
        QCOMPARE(client.conversation(), (QStringList{u"Write"_s, u"Done."_s}));
        QCOMPARE(box.scratch.read(u"a.txt"_s), "new\n");
    }

    void aForwardedPortLeadsToTheServerAfterAReconnectionToo()
    {
        SshHost box;
        RemoteClient client;
        QVERIFY(client.open({.folder = box.folder()}));
        QTcpServer devServer;
        devServer.listen(QHostAddress::LocalHost);
        const int port = client.ask(request::ForwardPort{{}, devServer.serverPort()}).value();
        QVERIFY(port != int{devServer.serverPort()}); // Both machines are this one, so that port is taken.
        for (int round = 0; round < 2; ++round) {
            QTcpSocket browser;
            waitUntil([&] {
                if (browser.state() == QAbstractSocket::UnconnectedState)
                    browser.connectToHost(QHostAddress::LocalHost, port);
                return devServer.hasPendingConnections();
            });
            delete devServer.nextPendingConnection();
            box.network->setDown(true);
            box.network->setDown(false);
            QVERIFY(client.ask(request::ListCommands()));
        }
    }

    void storedSessionsAreManagedByTheirHostPaths()
    {
        SshHost box;
        RemoteClient client;
        const QString id = client.open({.folder = box.folder()}).value().id;
        QCOMPARE(hostOf(id), u"box"_s);
        box.server.say(u"A walrus."_s);
        client.ask(request::Submit{{u"Hi"_s}}).value();
        client.await<TurnEnded>();
        QSignalSpy closings(client.session.get(), &SessionConnection::closed);
        client.session->send(request::Close{u"other"_s});
        waitUntil([&] { return !closings.isEmpty(); });

        QVERIFY(waitFor(client.box().renameSession(id, u"Named"_s)));
        QVERIFY(waitFor(client.box().markSession(id, SessionMark::Pinned, true)));
        const StoredSession stored = waitFor(client.box().listSessions()).first();
        QCOMPARE(std::tuple(stored.id, stored.title, stored.marks),
                 std::tuple(id, u"Named"_s, SessionMarks(SessionMark::Pinned)));
        QCOMPARE(waitFor(client.box().searchSessions(u"walrus"_s, {})).first().session.id, id);
        QVERIFY(waitFor(client.box().deleteSession(id)));
        QVERIFY(waitFor(client.box().listSessions()).isEmpty());
    }
};

SYSTOLE_TEST(RemoteSessionTest)

} // namespace

#include "RemoteSessionTest.moc"
