#include "app/terminal/Emulator.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns the scrollback and the screen, with a line feed after each line that does not wrap.
QString textOf(const TerminalFrame &frame)
{
    QString text;
    for (const TerminalLine &line : frame.scrolledOut + frame.screen)
        text += line.text() + (line.wraps ? QString() : u"\n"_s);
    return text.trimmed();
}

QString screenAfter(const QByteArray &output, TerminalSize size = {})
{
    Emulator emulator(size);
    emulator.addOutput(output);
    return textOf(emulator.takeFrame());
}

QByteArray bytesFor(const TerminalInput &input, const QByteArray &output = {})
{
    Emulator emulator({});
    emulator.addOutput(output);
    emulator.addInput(input);
    return emulator.takeBytesForProgram();
}

class EmulatorTest : public QObject
{
    Q_OBJECT

private slots:
    void theScreenIsTheSameWhereverTheOutputIsSplit()
    {
        const QByteArray output =
            "\x1b[1;38;2;1;2;3mgrün\x1b[0m 漢字 e\u0301 😀\x1b]0;title\x07\r\n\x1b[4Cx\x1b[3b\x1b(0q\x1b(B";
        Emulator whole({});
        whole.addOutput(output);
        const TerminalFrame expected = whole.takeFrame();
        QCOMPARE(textOf(expected), u"grün 漢字 e\u0301 😀\n    xxxx─"_s);
        QCOMPARE(expected.screen[0].runs[0].style,
                 (CellStyle{.foreground = CellStyle::trueColour | 0x010203, .isBold = true}));
        for (qsizetype cut = 1; cut < output.size(); ++cut) {
            Emulator split({});
            split.addOutput(output.first(cut));
            split.addOutput(output.sliced(cut));
            QCOMPARE(split.takeFrame().screen, expected.screen);
        }
    }

    void wideCharactersTakeTwoColumns()
    {
        Emulator emulator({});
        emulator.addOutput("a漢😀e\u0301z");
        const TerminalLine line = emulator.takeFrame().screen.first();
        QCOMPARE(line.columnOf(line.text().indexOf(u'z')), 6);
        QCOMPARE(line.offsetAt(2), 1);
        QCOMPARE(line.offsetAt(4), 2);
        QCOMPARE(line.offsetAt(6), line.text().indexOf(u'z'));
    }

    void outputThatBreaksLibvtermIsHarmless_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::newRow("many arguments") << QByteArray("\x1b[" + QByteArray("1;").repeated(40) + "m");
        QTest::newRow("repeat of nothing") << QByteArray("\x1b[5b");
        QTest::newRow("repeat of a mark") << QByteArray("\u0301\x1b[5b");
        QTest::newRow("hidden repeat") << QByteArray("\x1b%[b");
        QTest::newRow("large numbers") << QByteArray("\x1b[4294967295;99999999999H\x1b[2147483647@\x1b[H");
        QTest::newRow("many marks") << QByteArray("a" + QByteArray("\u0301").repeated(100'000));
        QTest::newRow("one large write") << QByteArray(4 << 20, 'x');
    }
    void outputThatBreaksLibvtermIsHarmless()
    {
        QFETCH(const QByteArray, output);
        QVERIFY(screenAfter(output + "\r\nstill here").endsWith(u"still here"));
    }

    void losingRowsKeepsTheCursorOnTheScreen()
    {
        Emulator emulator({24, 80});
        emulator.addOutput("\x1b[24Hlast\x1b[H");
        emulator.addInput(TerminalSize{3, 80});
        emulator.addOutput("\x1b[Jx");
        QCOMPARE(emulator.takeFrame().screen.first().text(), u"x"_s);
    }

    void whatWasSetOnALargerScreenFitsTheSmallerOne_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("leaving an editor")
            << QByteArray("\x1b[200;300H\x1b[?1049h") << QByteArray("\x1b[?1049l");
        QTest::newRow("a saved cursor") << QByteArray("\x1b[200;300H\0337") << QByteArray("\0338");
        QTest::newRow("margins") << QByteArray("\x1b[100;200r") << QByteArray("\n\n\n\n");
    }
    void whatWasSetOnALargerScreenFitsTheSmallerOne()
    {
        QFETCH(const QByteArray, before);
        QFETCH(const QByteArray, after);
        Emulator emulator({200, 300});
        emulator.addOutput(before);
        emulator.addInput(TerminalSize{3, 20});
        emulator.addOutput(after + "\r\nprompt");
        QCOMPARE(emulator.takeFrame().screen.last().text(), u"prompt"_s);
    }

    void aScriptCanSaveAndRestoreTheCursor()
    {
        QCOMPARE(screenAfter("one\r\n\x1b[s10%\x1b[u99%"), u"one\n99%"_s);
    }

    void controlStringsGetNoAnswerAndShowNothing()
    {
        Emulator emulator({});
        emulator.addOutput(
            "\x1b]52;c;?\x07\x1bP$qrm -rf\x1b\\\x1b]8;;http://a.example\x1b\\text\x1b]8;;\x1b\\");
        QCOMPARE(emulator.takeBytesForProgram(), QByteArray());
        QCOMPARE(textOf(emulator.takeFrame()), u"text"_s);
    }

    void onlyLinesThatOverflowWrap()
    {
        const QByteArray output = "==========\r\n0123456789abcdefghijXY\r\n123456789漢\r\nend";
        for (const int rows : {2, 24})
            QCOMPARE(screenAfter(output, {rows, 10}), QString::fromUtf8(output).remove(u'\r'));
    }

    void aTallerScreenTakesLinesBackFromTheScrollback()
    {
        Emulator emulator({2, 10});
        emulator.addOutput("\x1b[31m漢a\x1b[m\r\ntwo\r\nthree");
        const TerminalFrame before = emulator.takeFrame();
        QCOMPARE(before.screenLine, 1);
        emulator.addInput(TerminalSize{3, 10});
        const TerminalFrame after = emulator.takeFrame();
        QCOMPARE(after.screenLine, 0);
        QCOMPARE(after.screen, before.scrolledOut + before.screen);
    }

    void theScrollbackIsBoundedAndCanBeCleared()
    {
        Emulator emulator({2, 10});
        emulator.addOutput(QByteArray("y\r\n").repeated(15'000));
        const TerminalFrame full = emulator.takeFrame();
        QCOMPARE(full.scrolledOut.size(), TerminalFrame::maxScrollback);
        QCOMPARE(full.screenLine - full.oldestLine, TerminalFrame::maxScrollback);
        emulator.addOutput("y\r\n\x1b[3J");
        const TerminalFrame cleared = emulator.takeFrame();
        QVERIFY(cleared.scrolledOut.isEmpty());
        QCOMPARE(cleared.oldestLine, cleared.screenLine);
    }

    void keysAreSentAsShellsExpectThem()
    {
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_J, Qt::ControlModifier}), "\n");
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_Return, Qt::ShiftModifier, u"\r"_s}), "\r");
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_B, Qt::AltModifier, u"b"_s}), "\033b");
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_Space, Qt::ControlModifier, u" "_s}), QByteArray(1, '\0'));
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_Backspace, 0, u"\b"_s}), "\x7f");
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_Left, Qt::ControlModifier}), "\x1b[1;5D");
        QCOMPARE(bytesFor(TerminalKey{Qt::Key_Up}, "\x1b[?1h"), "\x1bOA");
        QCOMPARE(bytesFor(TerminalMouse{1, 2, 1, true}, "\x1b[?1000h\x1b[?1006h"), "\x1b[<0;3;2M");
    }

    void aPasteCannotEndItsOwnBrackets()
    {
        QCOMPARE(bytesFor(TerminalPaste{u"a\x1b[201~\u009b\x03\r\nrm x\n"_s}, "\x1b[?2004h"),
                 "\x1b[200~a[201~\rrm x\r\x1b[201~");
    }
};

SYSTOLE_TEST(EmulatorTest)

} // namespace

#include "EmulatorTest.moc"
