#include "ui/widgets/DisplayText.h"
#include "tests/support/TestMain.h"

using namespace systole;

namespace {

class DisplayTextTest : public QObject
{
    Q_OBJECT

private slots:
    void standInsKeepEveryPosition()
    {
        QCOMPARE(withInvisiblesShown(u"a\r\n\t\u00a0\U000E003B🙂"_s), u"a␍\n\t␣⍰⍰🙂"_s);
    }

    void halfAPairHidesNothingAfterIt()
    {
        // Read as a surrogate pair, this half and the ';' after it would form an invisible tag character.
        const QString command = u"echo ?; rm a"_s.replace(u'?', QChar(0xDB77));
        QCOMPARE(withInvisiblesShown(command).last(6), u"; rm a"_s);
    }
};

SYSTOLE_TEST(DisplayTextTest)

} // namespace

#include "DisplayTextTest.moc"
