#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns the content blocks of this type in the last request to the model.
QList<QJsonObject> sentBlocks(const WindowFixture &fixture, const QString &type)
{
    QList<QJsonObject> blocks;
    for (const QJsonValue message : fixture.server.requests().last().body[u"messages"].toArray()) {
        for (const QJsonValue block : message[u"content"].toArray()) {
            if (block[u"type"].toString() == type)
                blocks.append(block.toObject());
        }
    }
    return blocks;
}

class AttachmentsTest : public QObject
{
    Q_OBJECT

private slots:
    void aPastedImageIsScaledAndGoesWithTheMessage()
    {
        WindowFixture fixture;
        QImage image(3000, 1500, QImage::Format_RGB32);
        image.fill(Qt::red);
        QApplication::clipboard()->setImage(image);
        fixture.press(Qt::Key_V, Qt::ControlModifier);
        fixture.converse(u"What is this?"_s, u"Red."_s); // Enter is pressed before the image is ready.

        const QByteArray data =
            sentBlocks(fixture, u"image"_s).first()[u"source"][u"data"].toString().toLatin1();
        QCOMPARE(QImage::fromData(QByteArray::fromBase64(data)).size(), QSize(2000, 1000));
        QCOMPARE(fixture.chatText(), u"What is this?\nPasted image\nRed."_s);
        fixture.restart();
        fixture.reopen(u"What is this?"_s);
        fixture.waitForChat(u"What is this?\nPasted image\nRed."_s);
    }

    void aDroppedFileReadsTheSameHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("clean") << QByteArray("a\n\xe4\xb8\xad\n");
        QTest::newRow("BOM and CRLF") << QByteArray("\xef\xbb\xbf"
                                                    "a\r\n\xe4\xb8\xad\r\n");
        QTest::newRow("UTF-16") << QByteArray::fromHex("fffe61000d000a002d4e0d000a00");
    }

    void aDroppedFileReadsTheSameHoweverItWasSaved()
    {
        QFETCH(QByteArray, bytes);
        WindowFixture fixture;
        fixture.drop({fixture.scratch.write(u"../outside/my 日志.log"_s, bytes)});
        QVERIFY(fixture.find<SpanLabel>(u"attachment"_s)->text().startsWith(u"my 日志.log"));
        fixture.converse({}, u"Seen."_s);
        QCOMPARE(sentBlocks(fixture, u"text"_s).at(0)[u"text"].toString(), u"my 日志.log"_s);
        QCOMPARE(sentBlocks(fixture, u"text"_s).at(2)[u"text"].toString(), u"a\n中\n"_s);
    }

    void whatCannotBeAttachedIsNamedAndHoldsTheMessageBack()
    {
        WindowFixture fixture;
        fixture.type(u"Look"_s);
        fixture.drop({fixture.scratch.write(u"a.bin"_s, "\0\1\2"_ba), fixture.scratch.path(u"../outside"_s),
                      fixture.scratch.write(u"b.png"_s, "\x89PNG\r\n\x1a\nbroken"),
                      fixture.scratch.write(u"c.log"_s, QByteArray(2 << 20, 'x')),
                      fixture.scratch.write(u"gbk"_s, "\xc4\xe3\xba\xc3"),
                      fixture.scratch.write(u"d"_s, "fine")});
        fixture.press(Qt::Key_Return);
        fixture.find<SpanLabel>(u"attachment"_s);
        const QString problems = fixture.find<QLabel>(u"attachmentProblem"_s)->text();
        VERIFY_CONTAINS(problems, u"a.bin was not attached. It is neither text"_s);
        VERIFY_CONTAINS(problems, u"outside was not attached. It is no plain file"_s);
        VERIFY_CONTAINS(problems, u"b.png was not attached. The image is damaged"_s);
        VERIFY_CONTAINS(problems, u"c.log was not attached. It has over a million"_s);
        VERIFY_CONTAINS(problems, u"gbk was not attached. It is not UTF-8"_s);
        QCOMPARE(fixture.promptText(), u"Look"_s);

        fixture.click(u"removeAttachment"_s);
        fixture.converse({}, u"Nothing there."_s);
        QVERIFY(!fixture.server.requests().last().bytes.contains("The user attached"));
    }

    void aLongPasteBecomesAnAttachmentThatHooksSee()
    {
        WindowFixture fixture;
        fixture.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            R"({"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "! grep -q hunter2 || exit 2"}]}]}})");
        QApplication::clipboard()->setText(u"log line\n"_s.repeated(3000) + u"hunter2"_s);
        fixture.press(Qt::Key_V, Qt::ControlModifier);
        fixture.send(u"Why?"_s);
        fixture.waitForChat(u"Your message was not sent"_s);
        QCOMPARE(fixture.promptText(), u"Why?"_s);
        QVERIFY(fixture.find<SpanLabel>(u"attachment"_s)->text().startsWith(u"Pasted text"));
        QVERIFY(fixture.server.requests().isEmpty());
    }
};

SYSTOLE_TEST(AttachmentsTest)

} // namespace

#include "AttachmentsTest.moc"
