#include "core/serve/EngineServer.h"
#include "app/SystemBackend.h"
#include "core/base/Json.h"
#include "core/platform/Files.h"
#include "core/rpc/RpcJson.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QSignalSpy>

#include <sys/socket.h>

using namespace systole;
using namespace systole::testing;

namespace {

/// Runs an engine in this process on a clock that stands still, and is its client at the level of messages.
class BareEngine
{
public:
    BareEngine()
    {
        QObject::connect(&engine, &EngineServer::finished, &engine, [this] { hasFinished = true; });
        QObject::connect(&socket, &QLocalSocket::readyRead, &socket, [this] {
            const QByteArrayList read = reader.feed(socket.readAll()).value();
            lines += read;
            for (const QByteArray &line : read)
                messages.append(decodeEngineMessage(line).value());
        });
        reconnect();
        id = replyAs<SessionInfo>(ask(host::OpenSession{{.folder = scratch.root()}})).value().id;
    }

    void reconnect()
    {
        std::array<int, 2> ends{};
        ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
        engine.serve(ends[0]);
        socket.abort();
        reader = {};
        socket.setSocketDescriptor(ends[1]);
        socket.write(encodeMessage(0, Initialize{protocolVersion, u"client"_s, received()}));
    }

    /// Waits until the engine has noticed that the connection is gone.
    void cut()
    {
        socket.abort();
        waitUntil([this] { return !engine.findChild<ClientSocket *>(); });
    }

    qint64 received() const
    {
        return messages.isEmpty() ? 0 : std::ranges::max(messages, {}, &EngineMessage::sequence).sequence;
    }

    Result<RpcValue> ask(const ClientMessage::Content &content)
    {
        socket.write(encodeMessage(++lastId, content));
        std::optional<Result<RpcValue>> value;
        waitUntil([&] {
            for (const RpcReply &reply : all<RpcReply>())
                value = reply.id == lastId ? reply.value : value;
            return value.has_value();
        });
        return *value;
    }

    Result<RpcValue> tell(const Request &data) { return ask(SessionRequest{id, data}); }

    template <typename Content>
    QList<Content> all() const
    {
        QList<Content> found;
        for (const EngineMessage &message : messages) {
            if constexpr (std::is_same_v<Content, RpcReply>) {
                if (const auto *reply = std::get_if<RpcReply>(&message.content))
                    found.append(*reply);
            } else if (const auto *sent = std::get_if<SessionEvent>(&message.content);
                       sent && sent->event.as<Content>()) {
                found.append(*sent->event.as<Content>());
            }
        }
        return found;
    }

    Scratch scratch;
    SseServer server;
    FakeClock clock;
    SystemBackend backend{{.locations = scratch.locations(),
                           .overrides = {.environment = {{u"baseUrl"_s, server.url().toString()}}},
                           .environmentKeys = {{u"ANTHROPIC_API_KEY"_s, u"sk"_s}}}};
    EngineServer engine{backend, scratch.locations().home, clock};
    QByteArrayList lines;
    QList<EngineMessage> messages;
    QString id;
    qint64 lastId = 0;
    bool hasFinished = false;
    LineReader reader;
    QLocalSocket socket;
};

class EngineServerTest : public QObject
{
    Q_OBJECT

private slots:
    void anIdleSessionEndsFourHoursAfterItsWindowAndStaysStored()
    {
        using namespace std::chrono_literals;
        BareEngine bare;
        const auto isOpen = [&] {
            return waitFor(bare.backend.deleteSession(bare.id)).error().kind == ErrorKind::Conflict;
        };
        bare.server.add({sse({{Text{u"Late."_s}}}), 200, {}, 0});
        bare.tell(request::Submit{{u"Hi"_s}}).value();
        waitUntil([&] { return bare.server.requests().size() == 1; });
        bare.cut();
        bare.clock.advance(9h); // The model is still answering.
        bare.reconnect();
        bare.server.release();
        waitUntil([&] { return !bare.all<TurnEnded>().isEmpty(); });
        QCOMPARE(bare.all<TurnEnded>().first().turnResult.end, EndReason::Completed);
        bare.clock.advance(9h); // The window is there.
        QVERIFY(bare.tell(request::AwaitSideJobs()));

        bare.cut();
        bare.clock.advance(3h + 59min);
        QVERIFY(isOpen());
        bare.reconnect();
        QVERIFY(bare.tell(request::ListCommands()));
        bare.cut();
        bare.clock.advance(4h);
        waitUntil([&] { return bare.hasFinished; });
        QCOMPARE(waitFor(bare.backend.listSessions()).first().id, bare.id);
    }

    void aRequestThatComesTwiceTakesEffectOnce()
    {
        BareEngine bare;
        bare.server.lastWords = u"Hello."_s;
        bare.tell(request::Submit{{u"Hi"_s}}).value();
        bare.reconnect();
        bare.socket.write(encodeMessage(bare.lastId, SessionRequest{bare.id, request::Submit{{u"Hi"_s}}}));
        bare.tell(request::ListCommands()).value();
        waitUntil([&] { return !bare.all<TurnEnded>().isEmpty(); });
        QCOMPARE(replyAs<QList<RewindPoint>>(bare.tell(request::ListRewindPoints()))->size(), 1);
    }

    void aChangedFileCrossesTheLinkOnceAndNotWithEachLaterEdit()
    {
        BareEngine bare;
        bare.tell(request::SetMode{PermissionMode::Draft}).value();
        const QByteArray content = QByteArray("a large file\n").repeated(3);
        bare.server.say({{writeCall(u"large"_s, QString::fromLatin1(content))}});
        for (const QString &name : {u"a"_s, u"b"_s, u"c"_s})
            bare.server.say({{writeCall(name, name)}});
        bare.server.say(u"Done."_s);
        bare.tell(request::Submit{{u"Go"_s}}).value();
        waitUntil([&] {
            return !bare.all<DraftChanged>().isEmpty() && bare.all<DraftChanged>().last().files == 4;
        });
        QCOMPARE(std::ranges::count_if(bare.lines,
                                       [&](const QByteArray &line) {
                                           return line.contains("DraftChanged")
                                               && line.contains(content.toBase64());
                                       }),
                 1);

        Repeats repeats;
        Event last;
        for (const DraftChanged &changed : bare.all<DraftChanged>())
            repeats.restoreIn(last = {{}, changed});
        QCOMPARE(last.as<DraftChanged>()->changes.last().after().bytes, content);
    }

    void aTerminalsFramesWaitForASlowLinkAndLoseNoLine()
    {
        BareEngine bare;
        const QString terminal = replyAs<TerminalInfo>(bare.tell(request::OpenTerminal())).value().id;
        bare.tell(request::SendToTerminal{terminal, TerminalKey{.text = u"seq 200000; touch done\n"_s}})
            .value();
        waitUntil([&] { return bare.scratch.exists(u"done"_s); });
        QVERIFY(bare.lines.join().size() < 2 << 20); // Nothing has been acknowledged.

        TerminalFrame frame;
        qsizetype joined = 0;
        waitUntil([&] {
            bare.socket.write(encodeMessage(std::nullopt, Acknowledge{bare.received()}));
            for (const TerminalUpdated &updated : bare.all<TerminalUpdated>().mid(joined)) {
                frame.append(updated.frame);
                ++joined;
            }
            return std::ranges::count(frame.screen, u"200000"_s, &TerminalLine::text) == 1;
        });
        QCOMPARE(frame.scrolledOut.size(), TerminalFrame::maxScrollback);
        const int first = frame.scrolledOut.first().text().toInt();
        for (int line = 0; line < frame.scrolledOut.size(); ++line)
            QCOMPARE(frame.scrolledOut[line].text().toInt(), first + line);
    }

    void aClientThatIsFarBehindKeepsOnlyItsReplies()
    {
        FakeClock clock;
        ClientChannel channel(u"client"_s, clock);
        const QSignalSpy drops(&channel, &ClientChannel::fellBehind);
        const SessionEvent large{{}, {{}, Warning{QString(1 << 20, u'x')}}};
        channel.send(RpcReply{7, Done()});
        for (int count = 0; count < 70; ++count)
            channel.send(large);
        QCOMPARE(drops.size(), 0);
        clock.advance(std::chrono::minutes(10));
        channel.send(large);
        QCOMPARE(drops.size(), 1);

        std::array<int, 2> ends{};
        ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
        channel.connectTo(new ClientSocket(ends[0], &channel), 0, {});
        QLocalSocket socket;
        socket.setSocketDescriptor(ends[1]);
        QVERIFY(socket.waitForReadyRead());
        QCOMPARE(socket.readAll().split('\n').mid(1).join('\n'), encodeMessage({1, RpcReply{7, Done()}}));
    }

    void aLongHistoryIsSentWithItsEndFirst()
    {
        SessionSnapshot snapshot;
        for (int turn = 0; turn < 500; ++turn) {
            for (const EventData &data :
                 QList<EventData>{TurnStarted(), Delta{.text = u"a"_s}, Delta{.text = QString::number(turn)},
                                  UsageChanged(), TurnEnded()})
                snapshot.add({{}, data});
        }
        const QList<Event> events = snapshot.events();
        QCOMPARE(events.size(), 3);
        const QList<Event> tail = *events[0].as<HistoryLoaded>()->events;
        QCOMPARE(tail.size(), 200);
        QCOMPARE(tail[198].as<Delta>()->text, u"a499"_s);
        QCOMPARE(events[1].as<HistoryLoaded>()->events->size(), 1500);
        QVERIFY(events[2].as<UsageChanged>());
    }

    void theManualsExampleWorksAsWritten()
    {
        Program program;
        program.server.say(u"Hello."_s);
        program.process.setProcessEnvironment(program.environment);
        program.process.start(QCoreApplication::applicationDirPath() + u"/systole"_s,
                              {u"serve"_s, u"--stdio"_s});
        QByteArray output;
        const auto waitForOutput = [&](const QByteArray &part) {
            waitUntil([&] { return (output += program.process.readAllStandardOutput()).contains(part); });
        };
        const QByteArray manual =
            readRegularFile(QStringLiteral(SYSTOLE_SOURCE_DIR "/docs/protocol.md"), 1 << 20).value();
        int sent = 0;
        for (const QByteArray &line : manual.split('\n')) {
            if (!line.startsWith("--> "))
                continue;
            const QString id = QRegularExpression(u"\"id\":\"([\\w-]{20,})\""_s)
                                   .match(QString::fromUtf8(output))
                                   .captured(1);
            program.process.write(line.sliced(4)
                                      .replace("/home/me/app", program.scratch.root().toUtf8())
                                      .replace("SESSION", id.toUtf8())
                                  + '\n');
            waitForOutput(toJson({{u"id"_s, sent++}, {u"jsonrpc"_s, u"2.0"_s}}).chopped(1) + ",\"result\"");
        }
        QCOMPARE(sent, 3);
        waitForOutput("TurnEnded");
        QVERIFY(output.contains("Hello."));
        program.process.write("not JSON\n");
        waitForOutput("\"code\":-32600");

        QProcess stopper;
        stopper.setProcessEnvironment(program.environment);
        stopper.start(program.process.program(), {u"serve"_s, u"--stop"_s});
        QCOMPARE(program.finish(), 0);
        QVERIFY(stopper.waitForFinished() || stopper.state() == QProcess::NotRunning);
        QCOMPARE(stopper.exitCode(), 0);
    }

    /// If this fails, the form of a message has changed. Increase protocolVersion unless the present one is
    /// unreleased, and update the digest.
    void theProtocolsVersionStandsForOneForm()
    {
        static const QRegularExpression declaration(u"SYSTOLE_JSON_\\w+\\([^)]*\\)"_s);
        QString forms;
        for (const QString &file :
             u"protocol/ProtocolCodecs.h protocol/ProtocolCodecs.cpp rpc/HostCodecs.h rpc/HostCodecs.cpp"_s
                 .split(u' ')) {
            for (const auto &match : declaration.globalMatch(QString::fromUtf8(
                     readRegularFile(QStringLiteral(SYSTOLE_SOURCE_DIR "/core/") + file, 1 << 20).value())))
                forms += match.captured().simplified();
        }
        QCOMPARE(u"%1 %2"_s.arg(protocolVersion).arg(digestOf(forms.toUtf8()).first(12)),
                 u"1 5ea417f2ba68"_s);
    }
};

SYSTOLE_TEST(EngineServerTest)

} // namespace

#include "EngineServerTest.moc"
