#include "tests/ui/WindowBench.h"

#include "ui/chat/ChatView.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QPlainTextEdit>
#include <QtTest/qtest_widgets.h>

using namespace Qt::StringLiterals;

namespace systole::testing {

WindowBench::WindowBench(const QString &key)
    : backend({.locations = scratch.locations(),
               .overrides = {.environment = {{u"baseUrl"_s, server.url().toString()}}},
               .environmentKey = key})
    , window(backend, {.baseUrl = server.url()})
{
    window.start(scratch.root());
    window.show();
    waitForKeyboard(&window);
    if (!key.isEmpty())
        find<QPlainTextEdit>(u"prompt"_s);
}

void WindowBench::type(const QString &text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
}

void WindowBench::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
}

void WindowBench::send(const QString &prompt)
{
    type(prompt);
    press(Qt::Key_Return);
}

void WindowBench::click(const QString &buttonName)
{
    QTest::mouseClick(find<QAbstractButton>(buttonName), Qt::LeftButton);
}

void WindowBench::waitForKeyboard(const QWidget *topLevel)
{
    waitUntil([topLevel] { return QApplication::activeWindow() == topLevel; });
}

QString WindowBench::chatText()
{
    const ChatModel &model = find<ChatView>()->model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row)
        rows.append(plainText(model.row(row)));
    return rows.join(u'\n');
}

void WindowBench::waitForChat(const QString &part)
{
    waitUntil([&] { return chatText().contains(part); });
}

void WindowBench::waitUntilIdle()
{
    waitUntil([this] { return !find<SessionView>()->status().isBusy(); });
}

} // namespace systole::testing
