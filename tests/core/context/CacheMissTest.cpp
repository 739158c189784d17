#include "core/context/CacheMiss.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace std::chrono_literals;

namespace {

Record response(Milliseconds time, const Usage &usage)
{
    return {.time = time,
            .content = std::make_shared<const Message>(Message{.author = Author::Model, .usage = usage})};
}

class CacheMissTest : public QObject
{
    Q_OBJECT

private slots:
    void theLastMissIsExplained_data()
    {
        QTest::addColumn<QList<Record>>("records");
        QTest::addColumn<CacheMiss::Cause>("cause");
        const Record buildContext = response(0min, {.shortCacheWrite = 5000});
        const Record lasting = response(0min, {.longCacheWrite = 5000});
        const Usage miss{.longCacheWrite = 6000};
        QTest::newRow("a long new result is no miss")
            << QList{buildContext, response(1min, {.cacheRead = 5000, .shortCacheWrite = 30'000})}
            << CacheMiss::Cause::FirstRequest;
        QTest::newRow("five minutes")
            << QList{buildContext, response(6min, miss)} << CacheMiss::Cause::Expired;
        QTest::newRow("within the hour") << QList{lasting, response(6min, miss)} << CacheMiss::Cause::Unknown;
        QTest::newRow("past the hour") << QList{lasting, response(61min, miss)} << CacheMiss::Cause::Expired;
        QTest::newRow("boundary") << QList{lasting, {.content = Boundary()}, response(1min, miss)}
                                  << CacheMiss::Cause::Boundary;
        QTest::newRow("rewind") << QList{lasting,
                                         {.content = Rewind{.conversation = true}},
                                         response(1min, miss)}
                                << CacheMiss::Cause::Rewind;
        QTest::newRow("no cache") << QList{response(0min, {100}), response(1min, {200})}
                                  << CacheMiss::Cause::NothingCached;
    }

    void theLastMissIsExplained()
    {
        QFETCH(QList<Record>, records);
        QTEST(lastCacheMiss(records)->cause, "cause");
    }
};

SYSTOLE_TEST(CacheMissTest)

} // namespace

#include "CacheMissTest.moc"
