#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns a PDF whose page N says "leafN". It has no table of offsets, which poppler rebuilds.
QByteArray pdfOf(int pages)
{
    QByteArray kids;
    QByteArray objects;
    for (int page = 1; page <= pages; ++page) {
        const QByteArray text = "BT /F 12 Tf 20 50 Td (leaf" + QByteArray::number(page) + ") Tj ET";
        const QByteArray id = QByteArray::number(page * 10);
        const QByteArray content = QByteArray::number(page * 10 + 1);
        kids += id + " 0 R ";
        objects += id + " 0 obj\n<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents " + content
            + " 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>\nendobj\n"
            + content + " 0 obj\n<</Length " + QByteArray::number(text.size()) + ">>stream\n" + text
            + "\nendstream\nendobj\n";
    }
    return "%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n2 0 obj\n<</Type/Pages/Kids[" + kids
        + "]/Count " + QByteArray::number(pages) + ">>\nendobj\n" + objects
        + "trailer\n<</Root 1 0 R>>\n%%EOF\n";
}

class FileFormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void aPdfIsReadByPages()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"-a b.pdf"_s, pdfOf(22));
        const auto pages = [&fixture](const QJsonValue &range) {
            return fixture.run(readCall(u"-a b.pdf"_s, {{u"pages"_s, range}})).text.simplified();
        };
        QVERIFY(pages({}).endsWith(u"leaf20 [There is more. Go on with pages \"21-40\".]"));
        QCOMPARE(pages(u"21-40"_s), u"[Page 21] leaf21 [Page 22] leaf22 [That is the last page.]"_s);
        QVERIFY(pages(3).startsWith(u"[Page 3] leaf3 [There"));
        VERIFY_CONTAINS(pages(u"30"_s), u"22"_s);
        VERIFY_CONTAINS(pages(u"4-2"_s), u"`pages` must be"_s);
        QVERIFY(fixture.run(readCall(fixture.scratch.write(u"cut.pdf"_s, "%PDF-1.4\n"))).isError);
    }

    void aNotebookIsShownAsCells()
    {
        ToolFixture fixture;
        const QByteArray notebook =
            "{'cells': [{'cell_type': 'markdown', 'source': '# Nuts'}, {'cell_type': 'code', 'id': 'b', "
            "'source': ['a\\n', 'b'], 'outputs': [{'text': '"
            + "row\\n"_ba.repeated(5000) + "'}, {'data': {'image/png': 'AAAA'}}]}]}";
        fixture.scratch.write(u"a.ipynb"_s, QByteArray(notebook).replace('\'', '"'));
        const QString text = fixture.run(readCall(u"a.ipynb"_s)).text;
        QVERIFY(text.startsWith(u"<cell id=\"cell-0\" type=\"markdown\">\n# Nuts\n</cell>\n<cell id=\"b\" "
                                u"type=\"code\">\na\nb\n<output>\nrow\n"));
        QVERIFY(text.size() < 2000 && text.contains(u"not shown: image/png"));
        VERIFY_CONTAINS(fixture.run(readCall(u"a.ipynb"_s, json("{'limit': 1}"))).text,
                        u"Go on with offset 2"_s);
        QCOMPARE(fixture.run(readCall(fixture.scratch.write(u"b.ipynb"_s, "{\n"))).text, u"1\t{\n"_s);
    }

    void aDeclaredEncodingIsKept_data()
    {
        QTest::addColumn<QByteArray>("declaration");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("text");
        QTest::newRow(".editorconfig")
            << "\xef\xbb\xbf[*]\r\ncharset=utf-8\r\n[*.{pas,dpr}]\r\nCharset = Latin1\r\n"_ba << "\xe7\xe3"_ba
            << u"çã"_s;
        QTest::newRow(".gitattributes")
            << "*.pas text working-tree-encoding=CP1251\n"_ba << "\xe4\xe0"_ba << u"да"_s;
        QTest::newRow("src/.gitattributes")
            << "/*.pas encoding=Shift_JIS\n"_ba << "\x95\x5c\x8e\xa6"_ba << u"表示"_s;
    }

    void aDeclaredEncodingIsKept()
    {
        QFETCH(QByteArray, declaration);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, text);
        ToolFixture fixture;
        const QString name = u"src/a.pas"_s;
        fixture.scratch.write(QString::fromUtf8(QTest::currentDataTag()), declaration);
        fixture.scratch.write(name, bytes + "\r\nx\r\n");
        QCOMPARE(fixture.run(readCall(name)).text, u"1\t%1\n2\tx\n"_s.arg(text));
        QVERIFY(!fixture.run(editCall(name, text + u"\nx"_s, text + u'\n' + text)).isError);
        QCOMPARE(fixture.scratch.read(name), bytes + "\r\n" + bytes + "\r\n");
        VERIFY_CONTAINS(fixture.run(writeCall(name, u"a🙂\n"_s)).text, u"has no 🙂"_s);
        QVERIFY(!fixture.run({writeCall(name, text), writeCall(u"src/new.pas"_s, text)}).first().isError);
        QCOMPARE(fixture.scratch.read(name), bytes);
        QCOMPARE(fixture.scratch.read(u"src/new.pas"_s), bytes);

        fixture.scratch.write(name, "é x\n");
        fixture.run(editCall(name, u"x"_s, text));
        QCOMPARE(fixture.scratch.read(name), "é " + text.toUtf8() + '\n');
    }
};

SYSTOLE_TEST(FileFormatsTest)

} // namespace

#include "FileFormatsTest.moc"
