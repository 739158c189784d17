#include "ui/textview/PagedText.h"
#include "tests/support/TestMain.h"
#include "ui/textview/TextLinks.h"

#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

class PagedTextTest : public QObject
{
    Q_OBJECT

private slots:
    void anyTextComesBackWholeAndItsLinesAreFound()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 20; ++round) {
            QStringList lines;
            PagedText text;
            for (int part = 0; part < 3; ++part) {
                QString added;
                for (int count = random.bounded(200); count >= 0; --count) {
                    const int length = random.bounded(40) == 0 ? random.bounded(20'000) : random.bounded(30);
                    added += lines.emplace_back(u"é漢😀"_s.repeated(length) + u"<%1>"_s.arg(lines.size()))
                        + (round % 2 ? u"\r\n"_s : u"\n"_s);
                }
                text.append(added.toUtf8());
            }
            const TextRows rows = text.rows();
            QCOMPARE(rows.textOf({{0}, {rows.end}}), lines.join(u'\n') + u'\n');
            QCOMPARE(text.lineCount(), lines.size());
            const int wanted = random.bounded(int(lines.size()));
            QCOMPARE(rows.lineFrom(text.rowOfLine(wanted)).text, lines.at(wanted));
            const QString phrase = lines.at(wanted).right(u"<%1>"_s.arg(wanted).size() + 8);
            QCOMPARE(rows.textOf(rows.find(phrase.toUpper(), {}).value(0)), phrase);
        }
    }

    void aLineEndThatFallsOnARowsEndIsNotShown()
    {
        for (const int length : {998, 999, 1000, 1001}) {
            PagedText text;
            text.append(QByteArray(length, 'x') + "\r\nnext");
            QCOMPARE(text.rows().textOf({{0}, {text.rowCount()}}), QString(length, u'x') + u"\nnext"_s);
        }
    }

    void addressesAndPlacesAreLinks()
    {
        const JoinedLine line{
            u"at http://0.0.0.0:8000/a), localhost:3000. File \"/x y/z.py\", line 7; src/a.rs:12:3 file:///etc/x javascript:1"_s,
            0,
            {0}};
        QStringList targets;
        for (const TextLink &link : linksIn(line))
            targets.append(link.text());
        QCOMPARE(targets,
                 (QStringList{u"http://localhost:8000/a"_s, u"http://localhost:3000"_s, u"/x y/z.py:7"_s,
                              u"src/a.rs:12"_s}));
    }
};

SYSTOLE_TEST(PagedTextTest)

} // namespace

#include "PagedTextTest.moc"
