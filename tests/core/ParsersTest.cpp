#include "tests/fuzz/Parsers.h"
#include "core/transcript/Projection.h"
#include "tests/support/TestMain.h"

#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

/// Runs the fuzz targets briefly, as part of the ordinary tests.
class ParsersTest : public QObject
{
    Q_OBJECT

private slots:
    void aBlockUnderTheWrongAuthorIsNotSent()
    {
        Projection projection;
        for (const Block &block : {Block{ToolResult{u"a"_s, u"text"_s}}, Block{ToolCall{u"a"_s, u"Read"_s}}})
            projection.add({.content = std::make_shared<const Message>(
                                Message{.author = Author::User, .blocks = {block}})});
        QCOMPARE(projection.messages().size(), 0);
    }

    void damagedInputBreaksNone()
    {
        QRandomGenerator random(1);
        const QList<Parser> parsers = Parser::all();
        QCOMPARE(parsers.size(), 15);
        for (const Parser &parser : parsers) {
            for (int round = 0; round < 200; ++round) {
                QByteArray input = parser.seeds[round % parser.seeds.size()];
                const auto somewhere = [&] { return random.bounded(int(input.size())); };
                const QByteArray piece = input.mid(somewhere(), random.bounded(12));
                parser.feed(input.replace(somewhere(), random.bounded(4), piece));
            }
        }
    }
};

SYSTOLE_TEST(ParsersTest)

} // namespace

#include "ParsersTest.moc"
