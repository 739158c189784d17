#include "ui/highlight/Highlighter.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;

namespace {

class HighlighterTest : public QObject
{
    Q_OBJECT

private slots:
    void aTextThatIsLargerThanAPipeGetsItsColours()
    {
        Highlighter highlighter;
        int answers = 0;
        const QString large = QString(u"# "_s + QString(998, u'a') + u'\n').repeated(400);
        for (int key = 0; key < 10; ++key)
            highlighter.request(this, key, {.fileName = u"a.py"_s, .text = large},
                                [&answers](const highlighting::Colours &) { ++answers; });
        bool isDone = false;
        highlighter.request(this, 10, {.fileName = u"a.py"_s},
                            [&isDone](const highlighting::Colours &) { isDone = true; });
        waitUntil([&isDone] { return isDone; });
        QCOMPARE(answers, 10);
    }
};

SYSTOLE_TEST(HighlighterTest)

} // namespace

#include "HighlighterTest.moc"
