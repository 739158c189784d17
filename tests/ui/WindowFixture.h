#pragma once

#include "app/SystemBackend.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"
#include "tests/support/Waiting.h"
#include "ui/window/MainWindow.h"

class QTreeWidgetItem;

namespace systole::testing {

/// The real window with the real backend, on a scratch project and a scripted server.
class WindowFixture
{
public:
    /// With a key, waits until the window is ready to type.
    explicit WindowFixture(const QString &key = QStringLiteral("sk-scripted"));

    /// Closes the window, and opens another with a new session.
    void restart();

    /// Waits until such a widget is visible.
    template <typename Widget>
    Widget *find(const QString &name = {}, QWidget *within = nullptr)
    {
        Widget *found = nullptr;
        waitUntil([&] { return (found = visible<Widget>(name, within)) != nullptr; });
        return found;
    }

    template <typename Widget>
    Widget *visible(const QString &name = {}, QWidget *within = nullptr)
    {
        for (Widget *widget : (within ? within : window.get())->findChildren<Widget *>(name)) {
            if (widget->isVisible())
                return widget;
        }
        return nullptr;
    }

    // These go to whatever has the keyboard, as a user's keys do.
    void type(const QString &text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void send(const QString &prompt);

    /// Sends the prompt, and waits until the model has given that answer.
    void converse(const QString &prompt, const QString &answer);
    /// The row in the sidebar, if it is there.
    QTreeWidgetItem *listed(const QString &title) const;
    /// Clicks a stored session in the sidebar.
    void reopen(const QString &title);
    void focusPrompt();
    /// Waits for the amber bar, and opens its dialog with Ctrl+R.
    void openDecision();

    /// Until the session that is shown has reported all that it does as it opens.
    void waitUntilOpen();
    QString promptText();
    /// Drops the files on the window.
    void drop(const QStringList &paths) const;
    /// Picks the entry of a menu.
    void choose(const QString &entry) const;
    void click(const QString &buttonName);
    void waitForKeyboard(const QWidget *topLevel);

    QString chatText();
    void waitForChat(const QString &part);
    void waitUntilIdle();

    Scratch scratch;
    SseServer server;
    SystemBackend backend;
    std::unique_ptr<MainWindow> window;

private:
    void openWindow();
};

} // namespace systole::testing
