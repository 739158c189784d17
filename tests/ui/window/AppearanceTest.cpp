#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/chat/ChatView.h"
#include "ui/diff/DiffView.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QJsonDocument>
#include <QMenuBar>
#include <QPointer>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns the controls in `window` that the keyboard can reach but that have no accessible name.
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

/// Returns the buttons in `window` that get less room than they need or extend past the window.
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

QString tabStops(WindowFixture &fixture, int count)
{
    QStringList names;
    while (names.size() < count) {
        fixture.press(Qt::Key_Tab);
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
        WindowFixture fixture;
        const QString file = u"../home/.config/systole/settings.json"_s;
        fixture.scratch.write(file, R"({"effort": "low", "permissions": {"deny": ["Bash"]}})");
        fixture.press(Qt::Key_Comma, Qt::ControlModifier);
        for (const QString &button : {u"ownEffort"_s, u"planByDefault"_s, u"chinese"_s})
            fixture.click(button);
        fixture.find<QAbstractButton>(u"notifications"_s)->click();
        QTest::keyClicks(fixture.find<QWidget>(u"editorCommand"_s), u"ed {file}"_s);
        fixture.click(u"darkTheme"_s);

        waitUntil([&fixture] {
            return fixture.find<ChatView>()->grab().toImage().pixelColor(2, 2) == QColor(0x17191E);
        });
        QCOMPARE(QJsonDocument::fromJson(fixture.scratch.read(file)).object(),
                 json("{'theme': 'dark', 'language': 'zh_CN', 'editor': 'ed {file}', 'notifications': false,"
                      " 'permissions': {'deny': ['Bash'], 'defaultMode': 'plan'}}"));
        fixture.restart();
        QVERIFY(fixture.find<QAbstractButton>(u"mode-plan"_s)->isChecked());
    }

    void theLayoutComesBack()
    {
        WindowFixture fixture;
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.send(u"Go"_s);
        fixture.openDecision();
        fixture.type(u"u"_s);
        fixture.press(Qt::Key_Escape);
        fixture.focusPrompt();
        fixture.listed(u"my project"_s)->setExpanded(false);
        fixture.click(u"togglePanels"_s);
        fixture.press(Qt::Key_B, Qt::ControlModifier);

        fixture.restart();
        QVERIFY(!fixture.visible<ChangesPanel>() && !fixture.visible<QTreeWidget>());
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.send(u"Again"_s);
        fixture.openDecision();
        QCOMPARE(fixture.find<DiffView>()->diffStyle(), DiffStyle::Unified);
    }

    void theEditMenuActsOnWhatHasTheKeyboard()
    {
        WindowFixture fixture;
        fixture.converse(u"Go"_s, u"Quince."_s);
        fixture.press(Qt::Key_2, Qt::ControlModifier);
        fixture.choose(u"Select All"_s);
        fixture.choose(u"Copy"_s);
        fixture.press(Qt::Key_1, Qt::ControlModifier);
        fixture.choose(u"Paste"_s);
        QCOMPARE(fixture.promptText(), u"Go\nQuince."_s);
    }

    void aDialogThatHasGoneLeavesNothingBehind()
    {
        WindowFixture fixture;
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.send(u"Go"_s);
        fixture.openDecision();
        const QPointer<QDialog> dialog = fixture.find<QDialog>();
        const QAccessible::Id id = QAccessible::uniqueId(QAccessible::queryAccessibleInterface(dialog));
        fixture.click(u"approve"_s);
        waitUntil([&dialog] { return dialog.isNull(); });
        QVERIFY(!QAccessible::accessibleInterface(id));
        fixture.choose(u"Dark Theme"_s);
        QCOMPARE(fixture.find<ChatView>()->grab().toImage().pixelColor(2, 2), QColor(0x17191E));
    }

    void tabGoesThroughTheControlsAsTheyStand()
    {
        WindowFixture fixture;
        fixture.server.add({.holdAt = 0});
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"Go"_s);
        fixture.send(u"Queued"_s);
        fixture.find<QWidget>(u"editQueued"_s);
        fixture.click(u"mode-plan"_s);
        fixture.press(Qt::Key_K, Qt::ControlModifier);
        VERIFY_CONTAINS(
            tabStops(fixture, 18),
            u"more toggleBottomPanel togglePanels Conversation sendNow editQueued removeQueued prompt attach mode-plan modelPicker stop"_s);

        fixture.choose(u"Settings…"_s);
        fixture.waitForKeyboard(fixture.find<QWidget>(u"darkTheme"_s)->window());
        QCOMPARE(
            tabStops(fixture, 10),
            u"systemTheme systemLanguage editorCommand notifications defaultModel ownEffort askByDefault autoCompact dismiss generalPage"_s);
        tabStops(fixture, 1);
        fixture.press(Qt::Key_Right);
        QVERIFY(fixture.find<QAbstractButton>(u"lightTheme"_s)->isChecked());
    }

    void noTwoActionsShareAKey()
    {
        const WindowFixture fixture;
        QStringList keys;
        for (const QMenu *menu : fixture.window->menuBar()->findChildren<QMenu *>()) {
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
        WindowFixture fixture;
        fixture.window->resize(1000, 640);
        fixture.server.say({{writeCall(u"src/a"_s, u"x"_s)}});
        fixture.send(u"Go"_s);
        fixture.find<QWidget>(u"attentionBar"_s);
        fixture.send(u"Queued"_s);
        fixture.find<QWidget>(u"queue"_s);
        fixture.drop(QStringList(3, fixture.scratch.write(u"a rather long name for a file.log"_s, "x")));
        fixture.find<QWidget>(u"attachment"_s);
        fixture.press(Qt::Key_F, Qt::ControlModifier);

        for (const QString &entry :
             {u"Review What Waits"_s, u"Settings…"_s, u"Permissions…"_s, u"Context and Cost…"_s}) {
            fixture.choose(entry);
            auto *dialog = fixture.find<QDialog>();
            fixture.waitForKeyboard(dialog);
            if (entry == u"Settings…")
                fixture.find<QWidget>(u"darkTheme"_s);
            QCoreApplication::sendPostedEvents();
            QCOMPARE(namelessIn(fixture.window.get()).join(u", "), QString());
            QCOMPARE(crampedIn(fixture.window.get()).join(u", "), QString());
            QVERIFY(dialog->minimumSizeHint().boundedTo({1000, 640}) == dialog->minimumSizeHint());
            dialog->reject();
        }
        QCOMPARE(fixture.window->size(), QSize(1000, 640));
    }
};

SYSTOLE_TEST(AppearanceTest)

} // namespace

#include "AppearanceTest.moc"
