#include "core/rpc/RpcJson.h"
#include "tests/support/Seeds.h"
#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/highlight/Highlighter.h"
#include "ui/window/SessionView.h"

#include <QDialog>

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

/// A connection that answers each request with the reply that it is given.
class ScriptedConnection final : public SessionConnection
{
public:
    QString sessionId() const override { return u"box:id"_s; }
    void sendRequest(const Request &, const ReplyHandler &onReply) override { onReply(reply); }

    Result<ReplyValue> reply = Done();
};

/// Changes some numbers, flags and lists in `value`, and leaves it valid JSON of the same types.
QJsonValue distorted(const QJsonValue &value, QRandomGenerator &random, int oneIn)
{
    const bool changes = random.bounded(oneIn) == 0;
    if (value.isObject()) {
        QJsonObject object = value.toObject();
        for (QJsonValueRef member : object)
            member = distorted(member, random, oneIn);
        return changes && random.bounded(4) == 0 ? QJsonValue() : object;
    }
    if (value.isArray()) {
        QJsonArray array;
        for (const QJsonValue item : value.toArray()) {
            for (int copy = changes ? random.bounded(3) : 1; copy > 0; --copy)
                array.append(distorted(item, random, oneIn));
        }
        return array;
    }
    if (!changes)
        return value;
    if (value.isDouble())
        return QList{-1, 0, 1, 2, 7, 1000, INT_MAX, INT_MIN}.at(random.bounded(8));
    return value.isBool() ? QJsonValue(!value.toBool()) : value.isString() ? QString() : value;
}

/// Plays a varied session in a window, and returns its events and replies as they would cross a link.
QList<QJsonObject> recordedMessages(WindowFixture &fixture)
{
    fixture.scratch.shell(u"seq 40 > a.txt; seq 30 > old.txt; git init -q"_s);
    const SessionInfo info =
        waitFor(fixture.backend.prepareSession({.folder = fixture.scratch.root()})).value();
    const auto session = fixture.backend.startSession(info.id);
    QList<QJsonObject> messages;
    const auto record = [&](const EngineMessage::Content &content) {
        messages.append(QJsonDocument::fromJson(encodeMessage({1, content})).object());
    };
    int turns = 0;
    bool hasFrame = false;
    QObject::connect(session.get(), &SessionConnection::eventEmitted, session.get(), [&](const Event &event) {
        Event sent = event;
        if (auto *asked = std::get_if<ApprovalRequested>(&sent.data)) {
            auto *review = std::get_if<ReviewRequest>(&asked->request.subject);
            session->send(
                request::Decide{{asked->request.id, review != nullptr,
                                 review ? selectEveryHunk(review->changes, true) : HunkSelection()}});
            if (review) {
                review->progress.comments = {{.line = {Side::After, 1}, .text = u"Why?"_s, .id = u"c"_s}};
                for (const FileChange &change : std::as_const(review->changes))
                    review->progress.hunks.append(QList<HunkProgress>(
                        change.hunks().size(),
                        HunkProgress{.rewrite = {{"x\n"}}, .isNew = true, .seenLines = {{"y\n"}}}));
                record(SessionEvent{{}, sent});
                record(SessionEvent{{}, {{}, CommentsChanged{asked->request.id, review->progress.comments}}});
                sent.data = ReviewRevised{asked->request.id, *review, 1};
            }
        }
        record(SessionEvent{{}, sent});
        turns += event.as<TurnEnded>() ? 1 : 0;
        hasFrame |= event.as<TerminalUpdated>() != nullptr;
    });
    fixture.server.say({{Thinking{u"Hm"_s}},
                        {Text{u"# So\n- a.txt:3"_s}},
                        {readCall(u"a.txt"_s)},
                        {readCall(u"old.txt"_s)}});
    fixture.server.say({{editCall(u"a.txt"_s, u"\n3\n"_s, u"\nthree\n"_s)},
                        {editCall(u"a.txt"_s, u"\n33\n"_s, u"\n"_s)},
                        {writeCall(u"b"_s, u"b\n"_s)}});
    fixture.server.say({{realBashCall(u"deploy && touch x"_s)}});
    fixture.server.say(
        {{call(u"AskUserQuestion"_s,
               json("{'questions': [{'question': 'Which?', 'header': 'H', 'multiSelect': false, 'options': "
                    "[{'label': 'A', 'description': 'a'}, {'label': 'B', 'description': 'b'}]}]}"))}});
    fixture.server.lastWords = u"Done."_s;
    const auto runTurn = [&] {
        session->send(request::Submit{{u"Go"_s}});
        waitUntil([&, wanted = turns + 1] { return turns == wanted; });
    };
    runTurn();
    fixture.server.clearScript();
    session->send(request::SetMode{PermissionMode::Draft});
    fixture.server.say({{bashCall(u"mv old.txt new.txt; sed -i s/7/seven/ *.txt"_s)}});
    runTurn();
    record(SessionEvent{{}, {{}, TerminalFound{waitFor(session->send(request::OpenTerminal())).value()}}});
    waitUntil([&] { return hasFrame; });
    record(RpcReply{1, waitFor(session->send(request::ReviewDraft())).value()});
    record(RpcReply{1, waitFor(session->send(request::InspectContext())).value()});
    record(RpcReply{1, waitFor(session->send(request::ListRewindPoints())).value()});
    return messages;
}

/// The window must survive whatever another machine sends, provided that it has the right types.
class HostileEngineTest : public QObject
{
    Q_OBJECT

private slots:
    void distortedEventsAndRepliesBreakNoView()
    {
        WindowFixture fixture;
        const QList<QJsonObject> messages = recordedMessages(fixture);
        Highlighter highlighter;
        WindowLayout layout;
        const WindowSettings settings;
        int dialogs = 0;
        for (const int seed : seedsUpTo(20)) {
            QRandomGenerator random(seed);
            auto *connection = new ScriptedConnection;
            SessionView view(std::unique_ptr<SessionConnection>(connection),
                             {.id = u"box:id"_s, .root = fixture.scratch.root()},
                             {highlighter, layout, settings, {}, {}});
            view.show();
            for (qsizetype index = 0; index < messages.size(); ++index) {
                // Now and then a message comes at the wrong time.
                const QJsonObject &message =
                    messages[random.bounded(8) == 0 ? random.bounded(int(messages.size())) : index];
                const auto decoded = decodeEngineMessage(
                    QJsonDocument(distorted(message, random, 10 + (10 * (seed % 5))).toObject()).toJson());
                if (decoded)
                    dialogs += deliver(decoded->content, *connection, view);
            }
        }
        QVERIFY(dialogs > 20);
    }

private:
    /// Returns the number of dialogs that were painted.
    static int deliver(const EngineMessage::Content &content, ScriptedConnection &connection,
                       SessionView &view)
    {
        if (const auto *sent = std::get_if<SessionEvent>(&content)) {
            emit connection.eventEmitted(sent->event);
            if (sent->event.as<ApprovalRequested>())
                view.run(SessionCommand::Review);
        } else if (const auto *reply = std::get_if<RpcReply>(&content)) {
            connection.reply = replyAs<ReplyValue>(reply->value);
            for (const SessionCommand command : {SessionCommand::Review, SessionCommand::ReviewUncommitted,
                                                 SessionCommand::Inspect, SessionCommand::Rewind})
                view.run(command);
        }
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return int(std::ranges::count_if(view.findChildren<QDialog *>(), &QWidget::isVisible));
    }
};

SYSTOLE_TEST(HostileEngineTest)

} // namespace

#include "HostileEngineTest.moc"
