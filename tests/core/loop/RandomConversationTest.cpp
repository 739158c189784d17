#include "tests/core/loop/RequestValidator.h"
#include "tests/support/LoopFixture.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

constexpr int conversations = 1000;
constexpr int movesEach = 30;

using Kind = ModelError::Kind;

/// A fake tool. As "Look" it is read-only, may run while the response streams, and returns text of the
/// requested size. As "Effect" it has a side effect: it counts how often each call runs.
class FakeTool final : public Tool
{
public:
    FakeTool(const QString &name, QHash<int, int> &runs)
        : m_name(name)
        , m_runs(runs)
    {
    }

    ToolDefinition definition() const override
    {
        return {m_name, {}, R"({"properties": {"number": {}, "size": {}}})"};
    }
    ToolKind kind() const override { return ToolKind::Other; }
    Result<Invocation> prepare(const QJsonObject &input) const override
    {
        const int number = input[u"number"].toInt();
        if (m_name == u"Effect")
            return Invocation{.work = SideEffectWork{[this, number](const SideEffectContext &) {
                                  return readyFuture(ToolOutput{.text = QString::number(++m_runs[number])});
                              }}};
        const ToolOutput output{.text = QString(input[u"size"].toInt(), u'r'),
                                .images = QList<Image>(number % 9 == 0 ? 1 : 0)};
        return Invocation{
            .work = ReadOnlyWork{[output](const ReadOnlyContext &) { return readyFuture(output); }}};
    }

private:
    QString m_name;
    QHash<int, int> &m_runs;
};

class Conversation
{
public:
    explicit Conversation(int seed)
        : m_random(seed)
    {
        m_fixture.registry.add(std::make_unique<FakeTool>(u"Look"_s, m_runs));
        m_fixture.registry.add(std::make_unique<FakeTool>(u"Effect"_s, m_runs));
        m_fixture.config = {.model = randomModel(),
                            .fallbackModel = randomModel(),
                            .maxRetries = 3,
                            .autoCompact = !oneIn(8)};
        m_fixture.model.onRequest = [this](const ModelRequest &request) { evaluate(request); };
    }

    QStringList play()
    {
        for (int move = 0; move < movesEach && m_problems.isEmpty(); ++move) {
            if (m_fixture.loop->isIdle() || oneIn(9))
                userMove();
            else
                modelMove();
            // Sometimes events are left pending, so that the next move can come at any moment.
            for (int pass = oneIn(4) ? m_random.bounded(4) : 12; pass > 0; --pass)
                QCoreApplication::sendPostedEvents();
            m_fixture.pool.waitForDone();
        }
        checkThatConversationContinues();
        if (std::ranges::any_of(m_runs, [](int count) { return count > 1; }))
            m_problems.append(u"an effect happened twice"_s);
        for (const int number : std::as_const(m_voidEffects)) {
            if (m_runs.contains(number))
                m_problems.append(u"an effect of a void response happened"_s);
        }
        return m_problems;
    }

    QList<Boundary::Cause> boundaries() const { return m_fixture.boundaries(); }

private:
    bool oneIn(int count) { return m_random.bounded(count) == 0; }

    template <typename T>
    T oneOf(std::initializer_list<T> choices)
    {
        return *(choices.begin() + m_random.bounded(int(choices.size())));
    }

    ModelInfo randomModel()
    {
        const int window = oneIn(40) ? 1'000'000
            : oneIn(12)              ? 200'000
                                     : oneOf({16'000, 16'000, 24'000, 32'000});
        const QString id = u"model-%1"_s.arg(m_realWindows.size());
        m_realWindows.insert(id, oneIn(6) ? window * 2 / 3 : window);
        return {.id = id, .contextWindow = window, .maxOutput = oneOf({8000, 128'000})};
    }

    void evaluate(const ModelRequest &request)
    {
        m_problems += RequestValidator(request).problems;
        if (request.source != QuerySource::Main)
            return;
        QString boundary;
        for (const Record &record : m_fixture.transcript->records())
            boundary = record.as<Boundary>() ? record.id : boundary;
        const auto same = [](const MessagePtr &left, const MessagePtr &right) {
            return left == right || left->blocks == right->blocks;
        };
        const bool extends = request.prefix == m_last.prefix
            && request.messages.size() >= m_last.messages.size()
            && std::ranges::equal(m_last.messages, request.messages.first(m_last.messages.size()), same);
        if (std::exchange(m_lastBoundary, boundary) == boundary && !m_last.messages.isEmpty() && !extends)
            m_problems.append(u"a request does not extend the one before"_s);
        m_last = request;

        if (!m_wasDamaged) {
            const auto prompts = std::ranges::count(request.messages, Author::User, &Message::author);
            const auto recorded =
                std::ranges::count_if(m_fixture.transcript->records(), [](const Record &record) {
                    return record.as<MessagePtr>() && (*record.as<MessagePtr>())->author == Author::User;
                });
            if (prompts != recorded)
                m_problems.append(u"a prompt was lost"_s);
        }
    }

    void userMove()
    {
        const int move = m_random.bounded(16);
        if (move < 2) {
            m_fixture.loop->stop();
        } else if (move < 4) {
            crash();
        } else if (move == 4) {
            m_fixture.config.model = randomModel();
            m_fixture.loop->switchModel(m_fixture.config.model);
        } else if (move == 5 && m_fixture.loop->isIdle()) {
            m_fixture.loop->compact({}, m_fixture.config);
        } else if (move == 6) {
            m_fixture.clock.advance(2h);
        } else {
            m_fixture.submit(oneIn(8) ? u"Go on +2k"_s : u"Go on."_s,
                             oneIn(3) ? Delivery::Now : Delivery::Queued);
        }
    }

    void crash()
    {
        m_fixture.crash();
        if (QFile file(m_fixture.transcriptPath());
            file.size() > 50 && oneIn(3) && file.open(QIODevice::ReadWrite)) {
            m_wasDamaged = true;
            // This corrupts either the last line or a random place in the file.
            file.seek(oneIn(2) ? file.size() - 9 : m_random.bounded(file.size() - 9));
            file.write(QByteArray(9, '\0'));
        }
        if (oneIn(5))
            m_fixture.prefix.system.append(u"More."_s);
        m_fixture.reload();
    }

    void modelMove()
    {
        const QList<Exchange *> open = m_fixture.model.open();
        if (open.isEmpty()) {
            m_fixture.clock.advance(40s);
            return;
        }
        Exchange &exchange = *open[m_random.bounded(open.size())];
        const RequestValidator verdict(exchange.request());
        if (refusesForSize(exchange, verdict))
            return;
        QList<int> effects;
        const QList<Block> blocks = exchange.request().source == QuerySource::Main
            ? randomBlocks(exchange.request(), verdict, effects)
            : QList<Block>{{Text{QString(1200, u's')}}};
        if (oneIn(6)) {
            m_voidEffects += effects;
            exchange.send(blocks);
            exchange.fail({oneOf({Kind::Network, Kind::Stalled, Kind::Overloaded, Kind::Overloaded,
                                  Kind::RateLimited, Kind::Authentication, Kind::NotFound,
                                  Kind::MediaRejected, Kind::ThinkingRejected, Kind::PromptTooLong})});
        } else if (oneIn(9)) {
            m_voidEffects += effects;
            exchange.reply(blocks,
                           oneOf({StopReason::OutputLimit, StopReason::OutputLimit, StopReason::Refusal,
                                  StopReason::ContextFull}));
        } else {
            exchange.reply(blocks, oneIn(15) ? std::optional(StopReason::Paused) : std::nullopt,
                           {.uncachedInput = verdict.tokens, .output = 700});
        }
    }

    bool refusesForSize(Exchange &exchange, const RequestValidator &verdict)
    {
        const int window = m_realWindows.value(exchange.request().model.id);
        if (verdict.tokens > window)
            exchange.fail({.kind = Kind::PromptTooLong, .namedLimit = window});
        return verdict.tokens > window;
    }

    QList<Block> randomBlocks(const ModelRequest &request, const RequestValidator &verdict,
                              QList<int> &effects)
    {
        const int window = request.model.contextWindow;
        const Block thinking{Thinking(), NativeForm{u"fake"_s, verdict.signature}};
        QList<Block> blocks(m_random.bounded(2), thinking);
        if (oneIn(2))
            blocks.append(
                {Text{oneIn(5) ? u" "_s : QString(m_random.bounded(oneIn(3) ? window : 100), u'w')}});
        if (oneIn(8))
            blocks.append(thinking);
        for (int count = oneIn(6) ? 0 : 1 + m_random.bounded(3); count > 0; --count) {
            const bool isEffect = oneIn(3);
            blocks.append({call(isEffect ? u"Effect"_s : u"Look"_s,
                                {{u"number"_s, ++m_calls}, {u"size"_s, m_random.bounded(window * 2 / 3)}})});
            if (isEffect)
                effects.append(m_calls);
        }
        return blocks;
    }

    /// Checks that, after any history, a prompt to a working server still gets its answer.
    void checkThatConversationContinues()
    {
        m_fixture.reload();
        m_fixture.events.clear();
        m_fixture.config.autoCompact = true;
        m_fixture.submit(u"Finish."_s);
        waitUntil([this] {
            for (Exchange *exchange : m_fixture.model.open()) {
                if (!refusesForSize(*exchange, RequestValidator(exchange->request())))
                    exchange->reply(u"Done."_s);
            }
            return m_fixture.loop->isIdle();
        });
        if (const TurnResult turnResult = m_fixture.emitted<TurnEnded>().last().turnResult;
            turnResult.end != EndReason::Completed)
            m_problems.append(u"it died: "_s + turnResult.explanation());
    }

    QRandomGenerator m_random;
    QHash<int, int> m_runs;
    QList<int> m_voidEffects;
    QHash<QString, int> m_realWindows;
    QStringList m_problems;
    ModelRequest m_last;
    QString m_lastBoundary;
    int m_calls = 0;
    bool m_wasDamaged = false;
    LoopFixture m_fixture;
};

class RandomConversationTest : public QObject
{
    Q_OBJECT

private slots:
    void everyConversationStaysValidAndAlive()
    {
        QStringList failures;
        QSet<QString> causes;
        for (int seed = 0; seed < conversations; ++seed) {
            Conversation conversation(seed);
            const QStringList problems = conversation.play();
            if (!problems.isEmpty())
                failures.append(u"seed %1: %2"_s.arg(QString::number(seed), problems.first()));
            for (const Boundary::Cause cause : conversation.boundaries())
                causes.insert(boundaryCauseNames.name(cause));
        }
        QVERIFY2(failures.isEmpty(), qPrintable(failures.join(u'\n')));

        // The conversations must have produced every kind of boundary that these tools can cause.
        causes.insert(boundaryCauseNames.name(Boundary::Cause::Snip));
        QCOMPARE(causes.size(), qsizetype(boundaryCauseNames.entries.size()));
    }
};

SYSTOLE_TEST(RandomConversationTest)

} // namespace

#include "RandomConversationTest.moc"
