#include "tests/support/TestMain.h"
#include "tests/ui/WindowBench.h"
#include "ui/theme/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>

using namespace systole;
using namespace systole::testing;

namespace {

/// The blocks of that type that the model was last sent.
QList<QJsonObject> sentBlocks(const WindowBench &bench, const QString &type)
{
    QList<QJsonObject> blocks;
    for (const QJsonValue message : bench.server.requests().last().body[u"messages"].toArray()) {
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
        WindowBench bench;
        QImage image(3000, 1500, QImage::Format_RGB32);
        image.fill(Qt::red);
        QApplication::clipboard()->setImage(image);
        bench.press(Qt::Key_V, Qt::ControlModifier);
        bench.converse(u"What is this?"_s, u"Red."_s); // Enter comes before the image is ready.

        const QByteArray data =
            sentBlocks(bench, u"image"_s).first()[u"source"][u"data"].toString().toLatin1();
        QCOMPARE(QImage::fromData(QByteArray::fromBase64(data)).size(), QSize(2000, 1000));
        QCOMPARE(bench.chatText(), u"What is this?\nPasted image\nRed."_s);
        bench.restart();
        bench.reopen(u"What is this?"_s);
        bench.waitForChat(u"What is this?\nPasted image\nRed."_s);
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
        WindowBench bench;
        bench.drop({bench.scratch.write(u"../outside/my 日志.log"_s, bytes)});
        QVERIFY(bench.find<RunLabel>(u"attachment"_s)->text().startsWith(u"my 日志.log"));
        bench.converse({}, u"Seen."_s);
        QCOMPARE(sentBlocks(bench, u"text"_s).at(0)[u"text"].toString(), u"my 日志.log"_s);
        QCOMPARE(sentBlocks(bench, u"text"_s).at(2)[u"text"].toString(), u"a\n中\n"_s);
    }

    void whatCannotBeAttachedIsNamedAndHoldsTheMessageBack()
    {
        WindowBench bench;
        bench.type(u"Look"_s);
        bench.drop({bench.scratch.write(u"a.bin"_s, "\0\1\2"_ba), bench.scratch.path(u"../outside"_s),
                    bench.scratch.write(u"b.png"_s, "\x89PNG\r\n\x1a\nbroken"),
                    bench.scratch.write(u"c.log"_s, QByteArray(2 << 20, 'x')),
                    bench.scratch.write(u"gbk"_s, "\xc4\xe3\xba\xc3"), bench.scratch.write(u"d"_s, "fine")});
        bench.press(Qt::Key_Return);
        bench.find<RunLabel>(u"attachment"_s);
        const QString problems = bench.find<QLabel>(u"attachmentProblem"_s)->text();
        VERIFY_CONTAINS(problems, u"a.bin was not attached. It is neither text"_s);
        VERIFY_CONTAINS(problems, u"outside was not attached. It is no plain file"_s);
        VERIFY_CONTAINS(problems, u"b.png was not attached. The image is damaged"_s);
        VERIFY_CONTAINS(problems, u"c.log was not attached. It has over a million"_s);
        VERIFY_CONTAINS(problems, u"gbk was not attached. It is not UTF-8"_s);
        QCOMPARE(bench.promptText(), u"Look"_s);

        bench.click(u"removeAttachment"_s);
        bench.converse({}, u"Nothing there."_s);
        QVERIFY(!bench.server.requests().last().bytes.contains("The user attached"));
    }

    void aLongPasteBecomesAnAttachmentThatHooksSee()
    {
        WindowBench bench;
        bench.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            R"({"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "! grep -q hunter2 || exit 2"}]}]}})");
        QApplication::clipboard()->setText(u"log line\n"_s.repeated(3000) + u"hunter2"_s);
        bench.press(Qt::Key_V, Qt::ControlModifier);
        bench.send(u"Why?"_s);
        bench.waitForChat(u"Your message was not sent"_s);
        QCOMPARE(bench.promptText(), u"Why?"_s);
        QVERIFY(bench.find<RunLabel>(u"attachment"_s)->text().startsWith(u"Pasted text"));
        QVERIFY(bench.server.requests().isEmpty());
    }
};

SYSTOLE_TEST(AttachmentsTest)

} // namespace

#include "AttachmentsTest.moc"
