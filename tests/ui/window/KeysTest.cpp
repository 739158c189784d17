#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/widgets/QuickPick.h"
#include "ui/window/MainMenu.h"
#include "ui/window/SessionView.h"

#include <QApplication>
#include <QDialog>
#include <QKeySequenceEdit>
#include <QListWidget>
#include <QMetaEnum>
#include <QPlainTextEdit>
#include <QtTest/qtest_widgets.h>

using namespace systole;
using namespace systole::testing;

namespace {

constexpr QStringView userSettings = u"../home/.config/systole/settings.json";

void waitForMode(WindowFixture &fixture, PermissionMode mode)
{
    waitUntil([&] { return fixture.find<SessionView>()->status().mode == mode; });
}

/// Tests the command palette, the keys, the text size and the prompt history.
class KeysTest : public QObject
{
    Q_OBJECT

private slots:
    void thePaletteListsEveryCommandWithItsKeyAndRunsOne()
    {
        WindowFixture fixture;
        fixture.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        const auto *list = fixture.find<QListWidget>(u"picks"_s);
        constexpr int editingCommands = 6;
        QCOMPARE(list->count() + 1,
                 QMetaEnum::fromType<WindowCommand>().keyCount()
                     + QMetaEnum::fromType<SessionCommand>().keyCount() + editingCommands);
        fixture.type(u"mode plan"_s);
        QCOMPARE(list->currentItem()->text(), u"Plan Mode Mode and Model Alt+5"_s);
        fixture.press(Qt::Key_Return);
        waitForMode(fixture, PermissionMode::Plan);
    }

    void noKeyIsTakenTwiceAndTheManualNamesEachCommand()
    {
        const MainMenu menu;
        QFile manual(QStringLiteral(SYSTOLE_SOURCE_DIR "/docs/keys.md"));
        QVERIFY(manual.open(QIODevice::ReadOnly));
        const QString text = QString::fromUtf8(manual.readAll());
        QList<QKeySequence> taken;
        for (const KeyBinding &binding : menu.bindings()) {
            VERIFY_CONTAINS(text, u"`%1`"_s.arg(binding.name));
            for (const QKeySequence &key : binding.defaultKeys) {
                QVERIFY2(!taken.contains(key), qPrintable(binding.name));
                taken.append(key);
            }
        }
    }

    void keysSwitchTheMode()
    {
        WindowFixture fixture;
        fixture.press(Qt::Key_3, Qt::AltModifier);
        waitForMode(fixture, PermissionMode::AcceptEdits);
        fixture.press(Qt::Key_Period, Qt::ControlModifier);
        waitForMode(fixture, PermissionMode::Auto);
    }

    void aCommandCanTakeAnothersKeyAndKeepsIt()
    {
        WindowFixture fixture;
        fixture.choose(u"Keyboard Shortcuts…"_s);
        fixture.find<QListWidget>(u"keys"_s);
        fixture.waitForKeyboard(fixture.find<QDialog>());
        fixture.send(u"plan mode"_s);
        QTest::keyClick(fixture.find<QKeySequenceEdit>(), Qt::Key_K, Qt::ControlModifier);
        waitUntil([&] { return fixture.scratch.read(userSettings.toString()).contains("Ctrl+K"); });
        VERIFY_CONTAINS(fixture.find<QLabel>(u"keyNotice"_s)->text(), u"Search All Sessions"_s);

        fixture.restart();
        fixture.press(Qt::Key_K, Qt::ControlModifier);
        waitForMode(fixture, PermissionMode::Plan);
        QCOMPARE(shortcutText(*fixture.window, u"searchSessions"_s), QString());
    }

    void aBindingThatCannotBeUsedIsNamed()
    {
        WindowFixture fixture;
        fixture.scratch.write(userSettings.toString(),
                              R"({"keybindings": {"nothing": "Ctrl+Y", "find": "Ctrl+Wrong"}})");
        fixture.restart();
        fixture.waitForChat(u"“nothing”, which is no command"_s);
        fixture.waitForChat(u"“Ctrl+Wrong”, which is not valid"_s);
        QCOMPARE(shortcutText(*fixture.window, u"find"_s), u"Ctrl+F"_s);
    }

    void theTextSizeChangesAtOnceAndIsKept()
    {
        WindowFixture fixture;
        fixture.converse(u"Hello"_s, u"Hi."_s);
        const auto *chat = fixture.find<ChatView>();
        const int height = chat->rowRect(1).height();
        for (int step = 0; step < 4; ++step)
            fixture.press(Qt::Key_Equal, Qt::ControlModifier);
        waitUntil([&] {
            return chat->rowRect(1).height() > height
                && fixture.find<QPlainTextEdit>(u"prompt"_s)->font().pixelSize() == 17;
        });

        fixture.window.reset();
        setTextSize(WindowSettings::normalTextSize);
        fixture.restart();
        QCOMPARE(fixture.find<QPlainTextEdit>(u"prompt"_s)->font().pixelSize(), 17);
        fixture.press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(textLineHeight(), lineHeight);
    }

    void thePromptHistoryReachesEarlierSessions()
    {
        WindowFixture fixture;
        fixture.converse(u"Oldest"_s, u"One."_s);
        fixture.converse(u"Older"_s, u"Two."_s);
        fixture.restart();
        fixture.converse(u"Own"_s, u"Three."_s);
        for (const QString &expected : {u"Own"_s, u"Older"_s, u"Oldest"_s}) {
            fixture.press(Qt::Key_Up);
            waitUntil([&] { return fixture.promptText() == expected; });
        }
    }
};

SYSTOLE_TEST(KeysTest)

} // namespace

#include "KeysTest.moc"
