#include "tests/ui/WindowFixture.h"

#include "tests/support/Waiting.h"
#include "ui/chat/ChatView.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTreeWidget>
#include <QtTest/qtest_widgets.h>

using namespace Qt::StringLiterals;

namespace systole::testing {

WindowFixture::WindowFixture(const QString &key)
    : backend({.locations = scratch.locations(),
               .overrides = {.environment = {{u"baseUrl"_s, server.url().toString()}}},
               .environmentKeys = {{u"ANTHROPIC_API_KEY"_s, key}}})
    , m_hasKey(!key.isEmpty())
{
    openWindow();
    if (m_hasKey)
        focusPrompt();
}

void WindowFixture::restart()
{
    window.reset();
    openWindow();
    if (m_hasKey)
        focusPrompt();
}

void WindowFixture::openWindow()
{
    window = std::make_unique<MainWindow>(backend, waitFor(backend.readSettings({})).value_or(Settings()),
                                          scratch.locations());
    window->start({.folder = scratch.root()}, role);
    window->show();
    window->activateWindow(); // The benchmark runs without a window manager.
    waitForKeyboard(window.get());
}

void WindowFixture::focusPrompt()
{
    auto *prompt = find<QPlainTextEdit>(u"prompt"_s);
    window->activateWindow();
    waitUntil([prompt] { return prompt->hasFocus(); });
}

void WindowFixture::openDecision()
{
    find<QWidget>(u"attentionBar"_s);
    waitUntil([] { return QApplication::focusWidget() != nullptr; });
    press(Qt::Key_R, Qt::ControlModifier);
    waitForKeyboard(find<QDialog>());
}

void WindowFixture::type(const QString &text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
}

void WindowFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
}

void WindowFixture::send(const QString &prompt)
{
    type(prompt);
    press(Qt::Key_Return);
}

void WindowFixture::converse(const QString &prompt, const QString &answer)
{
    server.say(answer);
    send(prompt);
    waitForChat(answer);
    waitUntilIdle();
}

QTreeWidgetItem *WindowFixture::listed(const QString &title) const
{
    return window->findChild<QTreeWidget *>(u"sessions"_s)
        ->findItems(title, Qt::MatchExactly | Qt::MatchRecursive)
        .value(0);
}

void WindowFixture::reopen(const QString &title)
{
    waitUntil([&] { return listed(title) != nullptr; });
    auto *sessions = find<QTreeWidget>(u"sessions"_s);
    QTest::mouseClick(sessions->viewport(), Qt::LeftButton, {},
                      sessions->visualItemRect(listed(title)).center());
}

void WindowFixture::waitUntilOpen()
{
    waitUntil([this] { return find<SessionView>()->status().sandbox.has_value(); });
}

QString WindowFixture::promptText()
{
    return find<QPlainTextEdit>(u"prompt"_s)->toPlainText();
}

void WindowFixture::drop(const QStringList &paths) const
{
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls.append(QUrl::fromLocalFile(path));
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &release);
}

void WindowFixture::choose(const QString &entry) const
{
    for (QMenu *menu : window->menuBar()->findChildren<QMenu *>()) {
        emit menu->aboutToShow();
        for (QAction *action : menu->actions()) {
            if (action->text().remove(u'&').section(u'\t', 0, 0) == entry && action->isEnabled()) {
                action->trigger();
                return;
            }
        }
    }
    qFatal("No menu offers %s", qPrintable(entry));
}

void WindowFixture::click(const QString &buttonName)
{
    QTest::mouseClick(find<QAbstractButton>(buttonName), Qt::LeftButton);
}

void WindowFixture::waitForKeyboard(const QWidget *topLevel)
{
    waitUntil([topLevel] { return QApplication::activeWindow() == topLevel; });
}

QString WindowFixture::chatText()
{
    const ChatModel &model = find<ChatView>()->model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row)
        rows.append(plainText(model.row(row)));
    return rows.join(u'\n');
}

void WindowFixture::waitForChat(const QString &part)
{
    waitUntil([&] { return chatText().contains(part); });
}

void WindowFixture::waitUntilIdle()
{
    waitUntil([this] { return !find<SessionView>()->status().isBusy(); });
}

} // namespace systole::testing
