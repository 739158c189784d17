#include "tests/core/session/SessionFixture.h"
#include "tests/support/TestMain.h"
#include "tests/support/Wire.h"

#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

/// Simulates a user who acts at random, and a model whose every call creates a file with a new name.
class RandomSession : public SessionFixture
{
public:
    explicit RandomSession(int seed)
        : m_user(seed)
        , m_model(seed)
    {
        server.route = [this](const SseServer::Request &request) { return respond(request); };
        open();
        submit();
        waitUntilIdleOrAsked();
    }

    void act()
    {
        using enum PermissionMode;
        switch (m_user.bounded(12)) {
        case 0:
            session->send(request::Stop());
            break;
        case 1:
        case 2:
            session->send(request::SetMode{QList{Default, Draft, AcceptEdits, Plan}.at(m_user.bounded(4))});
            break;
        case 3:
            session->send(request::SetModel{{u"anthropic"_s, u"claude-%1"_s.arg(m_user.bounded(2))}});
            break;
        case 4:
            rewind();
            break;
        case 5:
            m_user.bounded(2) == 0 ? reopen() : void(session->send(request::DiscardDraft()));
            break;
        case 6:
        case 7:
            waitUntilIdleOrAsked();
            answer(m_user.bounded(3) > 0);
            break;
        case 8:
            waitUntilIdleOrAsked();
            break;
        default:
            session->send(
                request::Submit{{u"Go."_s}, m_user.bounded(3) == 0 ? Delivery::Now : Delivery::Queued});
        }
    }

    /// Returns the project's files that neither an answer nor the mode has allowed.
    QStringList filesThatLandedUnseen()
    {
        QStringList files = QDir(scratch.root()).entryList(QDir::Files);
        sync();
        bool acceptsEdits = false;
        QSet<QString> running;
        QSet<QString> allowed = m_approved;
        for (const EventData &event : std::as_const(events)) {
            if (const auto *changed = std::get_if<ModeChanged>(&event))
                acceptsEdits = changed->mode == PermissionMode::AcceptEdits;
            else if (const auto *queued = std::get_if<ToolQueued>(&event))
                running.insert(queued->callId);
            else if (const auto *finished = std::get_if<ToolFinished>(&event))
                running.remove(finished->callId);
            else if (std::holds_alternative<HistoryLoaded>(event))
                running.clear();
            if (acceptsEdits)
                allowed += running;
        }
        files.removeIf([&allowed](const QString &name) { return allowed.contains(name); });
        return files;
    }

    qsizetype runningTurns() const { return eventsOf<TurnStarted>().size() - eventsOf<TurnEnded>().size(); }
    qsizetype openQuestions() const
    {
        return eventsOf<ApprovalRequested>().size() - eventsOf<ApprovalClosed>().size();
    }

    bool callsTools = true;

private:
    SseServer::Answer respond(const SseServer::Request &request)
    {
        if (request.source() != u"main")
            return {"Not found", 404};
        historyOf(request.body); // This aborts unless every call has its result.
        const QString name = u"file%1"_s.arg(++m_calls);
        ToolCall made = m_model.bounded(2) == 0 ? writeCall(name, u"x"_s) : bashCall(u"touch "_s + name);
        made.id = name;
        return {sse({callsTools && m_model.bounded(3) > 0 ? Block{made} : Block{Text{u"Done."_s}}})};
    }

    void waitUntilIdleOrAsked()
    {
        sync();
        waitUntil([this] { return runningTurns() == 0 || openQuestions() > 0; });
    }

    void answer(bool approved)
    {
        if (openQuestions() == 0)
            return;
        const ApprovalRequest question = eventsOf<ApprovalRequested>().last().request;
        const auto *review = std::get_if<ReviewRequest>(&question.subject);
        const QString name = review ? QFileInfo(review->changes.first().path()).fileName()
                                    : std::get<CommandRequest>(question.subject).command.section(u' ', 1);
        if (approved)
            m_approved.insert(name);
        session->send(request::Decide{
            {question.id, approved, review ? selectEveryHunk(review->changes, approved) : HunkSelection()}});
    }

    void rewind()
    {
        const QList<RewindPoint> points = ask(request::ListRewindPoints()).value();
        if (points.isEmpty())
            return;
        const QString point = points.at(m_user.bounded(points.size())).id;
        if (const auto plan = ask(request::PlanRewind{point}))
            session->send(request::RewindTo{point, m_user.bounded(2) == 0, plan->id,
                                            QList<bool>(plan->items.size(), true)});
    }

    QRandomGenerator m_user;
    QRandomGenerator m_model;
    QSet<QString> m_approved;
    int m_calls = 0;
};

class RandomSessionTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void thePromisesHoldAfterEachStep_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 12; ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void thePromisesHoldAfterEachStep()
    {
        QFETCH(const int, seed);
        RandomSession random(seed);
        for (int step = 0; step < 60; ++step) {
            random.act();
            QCOMPARE(random.filesThatLandedUnseen(), QStringList());
            QVERIFY(random.runningTurns() <= 1 && random.openQuestions() <= 1);
        }

        // After any history, closing must end all work, and the conversation must be able to continue.
        random.session->send(request::Close{u"other"_s});
        random.waitUntilClosed();
        QCOMPARE(random.runningTurns() + random.openQuestions(), 0);
        random.callsTools = false;
        random.start({.kind = SessionChoice::Kind::Stored, .id = random.session->sessionId()});
        // A question that was open is asked again.
        random.session->send(request::Stop());
        random.sync();
        waitUntil([&random] { return random.runningTurns() == 0; });
        random.submit();
        random.sync();
        waitUntil([&random] { return random.runningTurns() == 0; });
        QCOMPARE(random.eventsOf<TurnEnded>().last().turnResult.end, EndReason::Completed);
    }
};

SYSTOLE_TEST(RandomSessionTest)

} // namespace

#include "RandomSessionTest.moc"
