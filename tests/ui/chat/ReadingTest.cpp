#include "core/base/Json.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/chat/FileLinks.h"
#include "ui/textview/DocumentView.h"
#include "ui/widgets/Widgets.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QScrollBar>

using namespace systole;
using namespace systole::testing;

namespace {

void waitForCount(WindowFixture &fixture, const QString &count)
{
    waitUntil([&] { return fixture.find<SpanLabel>(u"findCount"_s)->text() == count; });
}

void converseAtLength(WindowFixture &fixture, const QString &lastWords)
{
    fixture.server.say(u"Nothing.\n\n"_s.repeated(100) + lastWords);
    fixture.send(u"Go"_s);
    fixture.waitForChat(lastWords);
    fixture.waitUntilIdle();
}

bool showsSelection(ChatView *chat)
{
    return chat->rowRect(chat->currentRow()).intersects(chat->viewport()->rect());
}

/// Tests searching the chat, following links and exporting the conversation.
class ReadingTest : public QObject
{
    Q_OBJECT

private slots:
    void findReachesWhatIsFoldedOrFarAway()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"a"_s, QByteArray("filler\n").repeated(100) + "a QUINCE\r\n");
        fixture.server.say({{Thinking{u"Some Quince, perhaps."_s}}, {readCall(u"a"_s)}});
        converseAtLength(fixture, u"The quince."_s);
        auto *chat = fixture.find<ChatView>();

        fixture.press(Qt::Key_F, Qt::ControlModifier);
        fixture.type(u"quince"_s);
        waitForCount(fixture, u"3 of 3"_s);
        for (const QString &expected : {u"Quince"_s, u"QUINCE"_s, u"quince"_s}) {
            fixture.press(Qt::Key_Return);
            QCOMPARE(chat->selectedText(), expected);
            QVERIFY(showsSelection(chat));
        }
        fixture.press(Qt::Key_Return, Qt::ShiftModifier);
        waitForCount(fixture, u"2 of 3"_s);
        fixture.type(u"s"_s);
        waitForCount(fixture, u"No matches"_s);
        fixture.press(Qt::Key_Escape);
        fixture.type(u"back"_s);
        QCOMPARE(fixture.promptText(), u"back"_s);
    }

    void aMatchThatStreamsInMovesNothingAndEscapeStopsNothing()
    {
        WindowFixture fixture;
        converseAtLength(fixture, u"End."_s);
        fixture.server.add({.body = sse({{Text{u"A quince."_s}}}), .holdAt = 0});
        fixture.send(u"Again"_s);
        waitUntil([&fixture] { return fixture.server.requests().size() == 2; });
        QScrollBar *bar = fixture.find<ChatView>()->verticalScrollBar();
        bar->setValue(0);
        fixture.press(Qt::Key_F, Qt::ControlModifier);
        fixture.press(Qt::Key_Escape);
        fixture.press(Qt::Key_F, Qt::ControlModifier);
        fixture.type(u"quince"_s);
        waitForCount(fixture, u"No matches"_s);
        fixture.server.release();
        waitForCount(fixture, u"0 of 1"_s);
        QCOMPARE(bar->value(), 0);
    }

    void placesAreRecognised_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("places");
        QTest::newRow("prose") << u"See src/a.py:12, b.h:3:7 and (c.rs:4-9)."_s
                               << u"src/a.py@12 b.h@3 c.rs@4"_s;
        QTest::newRow("code") << u"`my 笔记.md:2` `Makefile:5`"_s << u"my 笔记.md@2 Makefile@5"_s;
        QTest::newRow("links") << u"[x](a%20b.py#L3) [y](src/c.py) [z](#top)"_s << u"a b.py@3 src/c.py@1"_s;
        QTest::newRow("no files") << u"12:30 example.com:80 127.0.0.1:8 localhost:3 http://a.b/c.py:1 "
                                     "[a](file:///etc/x.conf) [b](javascript:a.b) ![c](d.png)"_s
                                  << QString();
    }

    void placesAreRecognised()
    {
        QFETCH(QString, markdown);
        QStringList found;
        for (const StyledText::Span &span : withFileLinks(parseMarkdown(markdown).first().content).spans) {
            if (span.style.place)
                found.append(u"%1@%2"_s.arg(span.style.place->path).arg(span.style.place->line));
        }
        QTEST(found.join(u' '), "places");
    }

    void aPlaceOpensInTheViewerAndOnlyThenInTheEditor()
    {
        WindowFixture fixture;
        const QString editor = fixture.scratch.write(u"../outside/my editor"_s,
                                                     "#!/bin/sh\nprintf '%s|' \"$@\" > \"$0.asked\"\n");
        QFile::setPermissions(editor, QFile::ReadOwner | QFile::ExeOwner);
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              toJson({{u"editor"_s, u"\"%1\" +{line} {file}"_s.arg(editor)}}));
        fixture.scratch.write(u".systole/settings.json"_s, R"({"editor": "false"})");
        fixture.scratch.write(u"my src/a.py"_s, "1\n2\n3\n4\n5\n6\n7\n8\n");
        fixture.scratch.write(u"../outside/b.py"_s, QByteArray(1, '\0'));
        fixture.restart();
        fixture.converse(u"Go"_s, u"../outside/b.py:1 absent.py:2 见a.py:7"_s);
        VERIFY_CONTAINS(fixture.chatText(), u"a project cannot choose your editor"_s);

        fixture.press(Qt::Key_2, Qt::ControlModifier);
        fixture.press(Qt::Key_Return);
        fixture.waitForChat(u"outside/b.py is not a text file"_s);
        fixture.press(Qt::Key_Right);
        fixture.press(Qt::Key_Return);
        fixture.waitForChat(u"The project has no file absent.py."_s);
        fixture.press(Qt::Key_Right);
        fixture.press(Qt::Key_Return);
        const auto *viewer = fixture.find<DocumentView>();
        waitUntil([viewer] { return viewer->currentLine() == 7; });
        QVERIFY(!QFileInfo::exists(editor + u".asked"_s));
        fixture.press(Qt::Key_E, Qt::ControlModifier);
        waitUntil([&] { return QFileInfo(editor + u".asked"_s).size() > 0; });
        QCOMPARE(fixture.scratch.read(u"../outside/my editor.asked"_s),
                 "+7|" + fixture.scratch.path(u"my src/a.py"_s).toUtf8() + '|');
    }

    void theExportIsMarkdownThatNoOutputCanBreak()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"a"_s, "```\n");
        fixture.server.say({{Thinking{u"Private."_s}}, {Text{u"**Looking**"_s}}, {readCall(u"a"_s)}});
        fixture.server.say(u"```py\ncut off"_s);
        fixture.send(u"Fix <b>"_s);
        fixture.waitForChat(u"cut off"_s);
        fixture.waitUntilIdle();

        fixture.choose(u"Export as Markdown…"_s);
        auto *dialog = fixture.find<QFileDialog>();
        auto *name = fixture.find<QLineEdit>(u"fileNameEdit"_s, dialog);
        QCOMPARE(name->text(), u"Fix b.md"_s);
        name->setText(fixture.scratch.path(u"../outside/out"_s));
        QTest::keyClick(name, Qt::Key_Return);
        fixture.waitForChat(u"Exported to"_s);
        QCOMPARE(fixture.scratch.read(u"../outside/out.md"_s),
                 "# Fix \\<b\\>\n\n## You\n\n> Fix <b>\n\n## Systole\n\n**Looking**\n\n**Read** `a`\n\n"
                 "````\n1\t```\n````\n\n```py\ncut off\n```\n");
    }
};

SYSTOLE_TEST(ReadingTest)

} // namespace

#include "ReadingTest.moc"
