#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/chat/ChatView.h"
#include "ui/review/ChangesPanel.h"
#include "ui/review/DiffView.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QJsonDocument>
#include <QMenuBar>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

/// The controls in it that the keyboard can reach, and a screen reader could not name.
QStringList namelessIn(const QWidget *window)
{
    QStringList nameless;
    for (QWidget *widget : window->findChildren<QWidget *>()) {
        if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy()
            && QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
            nameless.append(QLatin1StringView(widget->metaObject()->className()) + u' '
                            + widget->objectName());
    }
    return nameless;
}

/// The buttons in it that get less room than they need, or reach past the window.
QStringList crampedIn(const QWidget *window)
{
    QStringList cramped;
    for (const Button *button : window->findChildren<Button *>()) {
        const QRect rect(button->mapTo(button->window(), QPoint()), button->size());
        if (button->isVisible()
            && (button->width() < button->sizeHint().width() || !button->window()->rect().contains(rect)))
            cramped.append(button->text() + button->accessibleName());
    }
    return cramped;
}

QString tabStops(WindowBench &bench, int count)
{
    QStringList names;
    while (names.size() < count) {
        bench.press(Qt::Key_Tab);
        const QWidget *focused = QApplication::focusWidget();
        names.append(focused->objectName().isEmpty() ? focused->accessibleName() : focused->objectName());
    }
    return names.join(u' ');
}

class AppearanceTest : public QObject
{
    Q_OBJECT

private slots:
    void settingsAreSavedAtOnceAndKeepWhatElseIsThere()
    {
        WindowBench bench;
        const QString file = u"../home/.config/systole/settings.json"_s;
        bench.scratch.write(file, R"({"effort": "low", "permissions": {"deny": ["Bash"]}})");
        bench.press(Qt::Key_Comma, Qt::ControlModifier);
        for (const QString &button : {u"ownEffort"_s, u"planByDefault"_s, u"chinese"_s})
            bench.click(button);
        bench.find<QAbstractButton>(u"notifications"_s)->click();
        QTest::keyClicks(bench.find<QWidget>(u"editorCommand"_s), u"ed {file}"_s);
        bench.click(u"darkTheme"_s);

        waitUntil([&bench] {
            return bench.find<ChatView>()->grab().toImage().pixelColor(2, 2) == QColor(0x17191E);
        });
        QCOMPARE(QJsonDocument::fromJson(bench.scratch.read(file)).object(),
                 json("{'theme': 'dark', 'language': 'zh_CN', 'editor': 'ed {file}', 'notifications': false,"
                      " 'permissions': {'deny': ['Bash'], 'defaultMode': 'plan'}}"));
        bench.restart();
        QVERIFY(bench.find<QAbstractButton>(u"mode-plan"_s)->isChecked());
    }

    void theLayoutComesBack()
    {
        WindowBench bench;
        bench.server.say({{writeCall(u"a"_s, u"x"_s)}});
        bench.send(u"Go"_s);
        bench.openDecision();
        bench.type(u"u"_s);
        bench.press(Qt::Key_Escape);
        bench.focusPrompt();
        bench.listed(u"my project"_s)->setExpanded(false);
        bench.click(u"togglePanels"_s);
        bench.press(Qt::Key_B, Qt::ControlModifier);

        bench.restart();
        QVERIFY(!bench.visible<ChangesPanel>() && !bench.visible<QTreeWidget>());
        bench.server.say({{writeCall(u"a"_s, u"x"_s)}});
        bench.send(u"Again"_s);
        bench.openDecision();
        QCOMPARE(bench.find<DiffView>()->diffStyle(), DiffStyle::Unified);
    }

    void theEditMenuActsOnWhatHasTheKeyboard()
    {
        WindowBench bench;
        bench.converse(u"Go"_s, u"Quince."_s);
        bench.press(Qt::Key_2, Qt::ControlModifier);
        bench.choose(u"Select All"_s);
        bench.choose(u"Copy"_s);
        bench.press(Qt::Key_1, Qt::ControlModifier);
        bench.choose(u"Paste"_s);
        QCOMPARE(bench.promptText(), u"Go\nQuince."_s);
    }

    void aDialogThatHasGoneLeavesNothingBehind()
    {
        WindowBench bench;
        bench.server.say({{writeCall(u"a"_s, u"x"_s)}});
        bench.send(u"Go"_s);
        bench.openDecision();
        const QPointer<QDialog> dialog = bench.find<QDialog>();
        const QAccessible::Id id = QAccessible::uniqueId(QAccessible::queryAccessibleInterface(dialog));
        bench.click(u"approve"_s);
        waitUntil([&dialog] { return dialog.isNull(); });
        QVERIFY(!QAccessible::accessibleInterface(id));
        bench.choose(u"Dark Theme"_s);
        QCOMPARE(bench.find<ChatView>()->grab().toImage().pixelColor(2, 2), QColor(0x17191E));
    }

    void tabGoesThroughTheControlsAsTheyStand()
    {
        WindowBench bench;
        bench.server.add({.holdAt = 0});
        bench.send(u"Go"_s);
        bench.waitForChat(u"Go"_s);
        bench.send(u"Queued"_s);
        bench.find<QWidget>(u"editQueued"_s);
        bench.click(u"mode-plan"_s);
        bench.press(Qt::Key_K, Qt::ControlModifier);
        VERIFY_CONTAINS(
            tabStops(bench, 17),
            u"more togglePanels Conversation sendNow editQueued removeQueued prompt attach mode-plan modelPicker stop"_s);

        bench.choose(u"Settings…"_s);
        bench.waitForKeyboard(bench.find<QWidget>(u"darkTheme"_s)->window());
        QCOMPARE(
            tabStops(bench, 10),
            u"systemTheme systemLanguage editorCommand notifications defaultModel ownEffort askByDefault autoCompact dismiss generalPage"_s);
        tabStops(bench, 1);
        bench.press(Qt::Key_Right);
        QVERIFY(bench.find<QAbstractButton>(u"lightTheme"_s)->isChecked());
    }

    void noTwoActionsShareAKey()
    {
        const WindowBench bench;
        QStringList keys;
        for (const QMenu *menu : bench.window->menuBar()->findChildren<QMenu *>()) {
            for (const QAction *action : menu->actions()) {
                if (!action->isSeparator())
                    keys.append(menu->title() + QKeySequence::mnemonic(action->text()).toString());
                if (!action->shortcut().isEmpty())
                    keys.append(action->shortcut().toString());
            }
        }
        QCOMPARE(keys.removeDuplicates(), 0);
    }

    void atTheSmallestSizeEveryControlHasRoomAndAName()
    {
        WindowBench bench;
        bench.window->resize(1000, 640);
        bench.server.say({{writeCall(u"src/a"_s, u"x"_s)}});
        bench.send(u"Go"_s);
        bench.find<QWidget>(u"attentionBar"_s);
        bench.send(u"Queued"_s);
        bench.find<QWidget>(u"queue"_s);
        bench.drop(QStringList(3, bench.scratch.write(u"a rather long name for a file.log"_s, "x")));
        bench.find<QWidget>(u"attachment"_s);
        bench.press(Qt::Key_F, Qt::ControlModifier);

        for (const QString &entry :
             {u"Review What Waits"_s, u"Settings…"_s, u"Permissions…"_s, u"Context and Cost…"_s}) {
            bench.choose(entry);
            auto *dialog = bench.find<QDialog>();
            bench.waitForKeyboard(dialog);
            if (entry == u"Settings…")
                bench.find<QWidget>(u"darkTheme"_s);
            QCoreApplication::sendPostedEvents();
            QCOMPARE(namelessIn(bench.window.get()).join(u", "), QString());
            QCOMPARE(crampedIn(bench.window.get()).join(u", "), QString());
            QVERIFY(dialog->minimumSizeHint().boundedTo({1000, 640}) == dialog->minimumSizeHint());
            dialog->reject();
        }
        QCOMPARE(bench.window->size(), QSize(1000, 640));
    }
};

SYSTOLE_TEST(AppearanceTest)

} // namespace

#include "AppearanceTest.moc"
