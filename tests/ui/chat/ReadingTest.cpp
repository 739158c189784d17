#include "core/base/Json.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/chat/ChatView.h"
#include "ui/chat/FileLinks.h"
#include "ui/theme/Widgets.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QScrollBar>

using namespace systole;
using namespace systole::testing;

namespace {

void waitForCount(WindowBench &bench, const QString &count)
{
    waitUntil([&] { return bench.find<RunLabel>(u"findCount"_s)->text() == count; });
}

void converseAtLength(WindowBench &bench, const QString &ending)
{
    bench.server.say(u"Nothing.\n\n"_s.repeated(100) + ending);
    bench.send(u"Go"_s);
    bench.waitForChat(ending);
    bench.waitUntilIdle();
}

bool showsSelection(ChatView *chat)
{
    return chat->rowRect(chat->currentRow()).intersects(chat->viewport()->rect());
}

/// Finding, following links, and taking the conversation along.
class ReadingTest : public QObject
{
    Q_OBJECT

private slots:
    void findReachesWhatIsFoldedOrFarAway()
    {
        WindowBench bench;
        bench.scratch.write(u"a"_s, QByteArray("filler\n").repeated(100) + "a QUINCE\r\n");
        bench.server.say({{Thinking{u"Some Quince, perhaps."_s}}, {readCall(u"a"_s)}});
        converseAtLength(bench, u"The quince."_s);
        auto *chat = bench.find<ChatView>();

        bench.press(Qt::Key_F, Qt::ControlModifier);
        bench.type(u"quince"_s);
        waitForCount(bench, u"3 of 3"_s);
        for (const QString &expected : {u"Quince"_s, u"QUINCE"_s, u"quince"_s}) {
            bench.press(Qt::Key_Return);
            QCOMPARE(chat->selectedText(), expected);
            QVERIFY(showsSelection(chat));
        }
        bench.press(Qt::Key_Return, Qt::ShiftModifier);
        waitForCount(bench, u"2 of 3"_s);
        bench.type(u"s"_s);
        waitForCount(bench, u"No matches"_s);
        bench.press(Qt::Key_Escape);
        bench.type(u"back"_s);
        QCOMPARE(bench.promptText(), u"back"_s);
    }

    void aMatchThatStreamsInMovesNothingAndEscapeStopsNothing()
    {
        WindowBench bench;
        converseAtLength(bench, u"End."_s);
        bench.server.add({.body = sse({{Text{u"A quince."_s}}}), .holdAt = 0});
        bench.send(u"Again"_s);
        waitUntil([&bench] { return bench.server.requests().size() == 2; });
        QScrollBar *bar = bench.find<ChatView>()->verticalScrollBar();
        bar->setValue(0);
        bench.press(Qt::Key_F, Qt::ControlModifier);
        bench.press(Qt::Key_Escape);
        bench.press(Qt::Key_F, Qt::ControlModifier);
        bench.type(u"quince"_s);
        waitForCount(bench, u"No matches"_s);
        bench.server.release();
        waitForCount(bench, u"0 of 1"_s);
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

    void aPlaceOpensInTheEditorOnlyIfItIsInTheProject()
    {
        WindowBench bench;
        const QString editor =
            bench.scratch.write(u"../outside/my editor"_s, "#!/bin/sh\nprintf '%s|' \"$@\" > \"$0.asked\"\n");
        QFile::setPermissions(editor, QFile::ReadOwner | QFile::ExeOwner);
        bench.scratch.write(u"../home/.config/systole/settings.json"_s,
                            toJson({{u"editor"_s, u"\"%1\" +{line} {file}"_s.arg(editor)}}));
        bench.scratch.write(u".systole/settings.json"_s, R"({"editor": "false"})");
        bench.scratch.write(u"my src/a.py"_s, "x");
        bench.scratch.write(u"../outside/b.py"_s, "x");
        bench.restart();
        bench.converse(u"Go"_s, u"../outside/b.py:1 absent.py:2 见a.py:7"_s);
        VERIFY_CONTAINS(bench.chatText(), u"a project cannot choose your editor"_s);

        bench.press(Qt::Key_2, Qt::ControlModifier);
        bench.press(Qt::Key_Return);
        bench.waitForChat(u"../outside/b.py lies outside the project"_s);
        bench.press(Qt::Key_Right);
        bench.press(Qt::Key_Return);
        bench.waitForChat(u"The project has no file absent.py."_s);
        bench.press(Qt::Key_Right);
        bench.press(Qt::Key_Return);
        waitUntil([&] { return QFileInfo(editor + u".asked"_s).size() > 0; });
        QCOMPARE(bench.scratch.read(u"../outside/my editor.asked"_s),
                 "+7|" + bench.scratch.path(u"my src/a.py"_s).toUtf8() + '|');
    }

    void theExportIsMarkdownThatNoOutputCanBreak()
    {
        WindowBench bench;
        bench.scratch.write(u"a"_s, "```\n");
        bench.server.say({{Thinking{u"Private."_s}}, {Text{u"**Looking**"_s}}, {readCall(u"a"_s)}});
        bench.server.say(u"```py\ncut off"_s);
        bench.send(u"Fix <b>"_s);
        bench.waitForChat(u"cut off"_s);
        bench.waitUntilIdle();

        bench.choose(u"Export as Markdown…"_s);
        auto *dialog = bench.find<QFileDialog>();
        auto *name = bench.find<QLineEdit>(u"fileNameEdit"_s, dialog);
        QCOMPARE(name->text(), u"Fix b.md"_s);
        name->setText(bench.scratch.path(u"../outside/out"_s));
        QTest::keyClick(name, Qt::Key_Return);
        bench.waitForChat(u"Exported to"_s);
        QCOMPARE(bench.scratch.read(u"../outside/out.md"_s),
                 "# Fix \\<b\\>\n\n## You\n\n> Fix <b>\n\n## Systole\n\n**Looking**\n\n**Read** `a`\n\n"
                 "````\n1\t```\n````\n\n```py\ncut off\n```\n");
    }
};

SYSTOLE_TEST(ReadingTest)

} // namespace

#include "ReadingTest.moc"
