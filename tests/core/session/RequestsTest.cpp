#include "core/rpc/RpcJson.h"
#include "tests/core/session/SessionFixture.h"
#include "tests/support/JsonConnection.h"
#include "tests/support/TestMain.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns each alternative of a variant, with its default values.
template <typename... Types>
QList<std::variant<Types...>> alternativesOf(const std::variant<Types...> &)
{
    return {Types()...};
}

QString nameOf(const Request &data)
{
    return QJsonDocument::fromJson(encodeMessage(1, SessionRequest{{}, data}))[u"method"].toString().section(
        u'/', 1);
}

/// Tests every request in every state of a session, and the JSON form of the whole protocol.
class RequestsTest : public QObject
{
    Q_OBJECT

    static void enterState(SessionFixture &fixture, const QString &state, const QString &point)
    {
        if (state == u"streaming") {
            fixture.server.add({.holdAt = 0});
            fixture.submit();
            waitUntil([&fixture] { return fixture.server.requests().size() == 3; });
        } else if (state == u"asking") {
            fixture.server.say({{bashCall(u"deploy"_s)}});
            fixture.submit();
            fixture.next<ApprovalRequested>();
        } else if (state == u"rewinding") {
            const QString plan = fixture.ask(request::PlanRewind{point})->id;
            fixture.holdWrites();
            fixture.session->send(request::RewindTo{point, false, plan, {true}});
            fixture.waitForHeldWrite();
        } else if (state == u"applying") {
            const QString review = fixture.ask(request::ReviewDraft())->id;
            fixture.holdWrites();
            fixture.session->send(request::Decide{{review, true, {{true}}}});
            fixture.waitForHeldWrite();
        }
    }

private slots:
    void initTestCase_data() { addTransports(); }

    void theModelIsToldThatARewindWasUndone()
    {
        SessionFixture fixture;
        fixture.open("{'permissions': {'defaultMode': 'acceptEdits'}}");
        fixture.runTurn({{writeCall(u"a"_s, u"x"_s)}});
        for (const bool isUndo : {false, true}) {
            const QList<RewindPoint> points = fixture.ask(request::ListRewindPoints()).value();
            const QString point = std::ranges::find(points, isUndo, [](const RewindPoint &each) {
                                      return each.rewind.has_value();
                                  })->id;
            QVERIFY(fixture.ask(
                request::RewindTo{point, false, fixture.ask(request::PlanRewind{point})->id, {true}}));
            QCOMPARE(fixture.scratch.exists(u"a"_s), isUndo);
        }
        fixture.runTurn({{readCall(u"a"_s)}});
        QVERIFY(fixture.server.requests().last().bytes.contains("has undone a rewind"));
    }

    void eachRequestGetsOneReplyInEachState_data()
    {
        QTest::addColumn<QByteArray>("mode");
        QTest::addColumn<QString>("conflicts");
        QTest::newRow("idle") << "draft"_ba << "RaiseSpendingCap";
        QTest::newRow("streaming") << "draft"_ba << "RaiseSpendingCap RewindTo RevertHunk TakeAttempts";
        QTest::newRow("asking") << "draft"_ba
                                << "RaiseSpendingCap RewindTo RevertHunk DiscardDraft TakeAttempts";
        QTest::newRow("applying") << "draft"_ba << "RaiseSpendingCap RewindTo RevertHunk DiscardDraft";
        QTest::newRow("rewinding") << "acceptEdits"_ba
                                   << "Submit RaiseSpendingCap RewindTo RevertHunk TakeAttempts";
    }
    void eachRequestGetsOneReplyInEachState()
    {
        QFETCH(const QByteArray, mode);
        QFETCH(const QString, conflicts);
        QStringList refused;
        for (Request data : alternativesOf(Request())) {
            int replies = 0;
            SessionFixture fixture;
            fixture.open("{'permissions': {'ask': ['Bash'], 'defaultMode': '" + mode + "'}}");
            fixture.runTurn({{writeCall(u"a"_s, u"x"_s)}});
            const QString point = fixture.ask(request::ListRewindPoints())->first().id;
            enterState(fixture, QString::fromLatin1(QTest::currentDataTag()), point);
            // The history has been reported once for each turn and once for the write.
            const qsizetype revision = fixture.eventsOf<TurnStarted>().size() + 1;
            while (fixture.next<ChangeHistoryUpdated>().revision < revision) {}
            if (auto *rewind = std::get_if<request::RewindTo>(&data))
                *rewind = {point, true};
            else if (auto *revert = std::get_if<request::RevertHunk>(&data))
                *revert = {int(revision), false, fixture.scratch.path(u"a"_s)};

            const Promise<Result<ReplyValue>> reply;
            fixture.session->sendRequest(data, [&replies, reply](const Result<ReplyValue> &value) {
                ++replies;
                reply.resolve(value);
            });
            fixture.sync();
            fixture.releaseWrites();
            if (const auto value = waitFor(reply.future());
                !value && value.error().kind == ErrorKind::Conflict)
                refused.append(nameOf(data));
            fixture.session.reset();
            QCOMPARE(replies, 1);
        }
        QCOMPARE(refused.join(u' '), conflicts);
    }

    void aClosedSessionRefusesEveryRequest()
    {
        SessionFixture fixture;
        fixture.open();
        QVERIFY(fixture.ask(request::Close()));
        for (const Request &data : alternativesOf(Request())) {
            const Promise<Result<ReplyValue>> reply;
            fixture.session->sendRequest(data,
                                         [reply](const Result<ReplyValue> &value) { reply.resolve(value); });
            QCOMPARE(waitFor(reply.future()).error().kind, ErrorKind::Unavailable);
        }
    }

    void eachTypeComesBackFromJsonAsItself()
    {
        for (const Request &data : alternativesOf(Request()))
            QCOMPARE(throughJson(data).index(), data.index());
        for (const HostRequest &data : alternativesOf(HostRequest()))
            QCOMPARE(
                std::get<HostRequest>(decodeClientMessage(encodeMessage(1, data)).content.value()).index(),
                data.index());
        const ApprovalRequest question{.subject = PlanRequest()};
        for (RpcValue value : alternativesOf(RpcValue())) {
            if (std::holds_alternative<ApprovalRequest>(value))
                value = question;
            const QByteArray line = encodeMessage({1, RpcReply{1, value}});
            QCOMPARE(std::get<RpcReply>(decodeEngineMessage(line).value().content).value.value().index(),
                     value.index());
        }
        for (EventData data : alternativesOf(EventData())) {
            if (auto *recorded = std::get_if<MessageRecorded>(&data))
                recorded->message = std::make_shared<const Message>(
                    Message{.blocks = {{Image{u"image/png"_s, "\xff\x00"_ba}}}});
            else if (auto *nested = std::get_if<SubagentEvent>(&data))
                nested->event = std::make_shared<const Event>();
            else if (auto *wrapped = std::get_if<TeammateEvent>(&data))
                wrapped->event = std::make_shared<const Event>();
            else if (auto *history = std::get_if<HistoryLoaded>(&data))
                history->events = std::make_shared<const QList<Event>>(2);
            else if (auto *requested = std::get_if<ApprovalRequested>(&data))
                requested->request = question;
            else if (auto *revised = std::get_if<ReviewRevised>(&data))
                revised->review.draft.emplace();
            else if (auto *updated = std::get_if<TerminalUpdated>(&data))
                updated->frame.screen.resize(1);
            const Event event{Milliseconds(1'800'000'000'000), data};
            QCOMPARE(encodeMessage({1, SessionEvent{{}, throughJson(event)}}),
                     encodeMessage({1, SessionEvent{{}, event}}));
        }
    }

    void badJsonIsRefusedWithTheMemberAtFault()
    {
        const auto decoded = [](QByteArray text) {
            return decodeClientMessage(text.replace('\'', '"')).content;
        };
        QCOMPARE(decoded("{'method': 'session/SetModel', 'params': {'model': {'provider': 'a', 'id': 1}}}")
                     .error()
                     .message,
                 u"session/SetModel.model.id is missing or not valid."_s);
        QVERIFY(decoded("{'method': 'session/SetMode', 'params': {'mode': 'Plan'}}"));
        QVERIFY(!decoded("{'method': 'session/SetMode', 'params': {'mode': 'Root'}}"));
        QVERIFY(!decoded("{'method': 'session/Explode', 'params': {}}"));
    }
};

SYSTOLE_TEST(RequestsTest)

} // namespace

#include "RequestsTest.moc"
