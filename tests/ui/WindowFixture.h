#pragma once

#include "app/SystemBackend.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"
#include "tests/support/Waiting.h"
#include "ui/window/MainWindow.h"

class QTreeWidgetItem;

namespace systole::testing {

/// Runs the real window and the real backend on a scratch project, against a scripted server.
class WindowFixture
{
public:
    /// Opens the window. If `key` is not empty, waits until the prompt has the keyboard focus.
    explicit WindowFixture(const QString &key = QStringLiteral("sk-scripted"));

    /// Closes the window, and opens another, which has a new session unless there is no key.
    void restart();

    /// Waits until a widget of this type and name is visible, and returns it.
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

    // These functions send keys to the widget that has the focus, as a user's keyboard does.
    void type(const QString &text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void send(const QString &prompt);

    /// Scripts `answer`, sends the prompt, and waits until the model has answered.
    void converse(const QString &prompt, const QString &answer);
    /// Returns the sidebar row with this title, or null if there is none.
    QTreeWidgetItem *listed(const QString &title) const;
    /// Clicks a stored session in the sidebar.
    void reopen(const QString &title);
    void focusPrompt();
    /// Waits for the approval bar, and opens its dialog with Ctrl+R.
    void openDecision();

    /// Waits until the visible session has sent all the events that it sends while opening.
    void waitUntilOpen();
    QString promptText();
    /// Drops the files on the window.
    void drop(const QStringList &paths) const;
    /// Triggers the menu entry with this text.
    void choose(const QString &entry) const;
    void click(const QString &buttonName);
    void waitForKeyboard(const QWidget *topLevel);

    QString chatText();
    void waitForChat(const QString &part);
    void waitUntilIdle();

    Scratch scratch;
    SseServer server;
    SystemBackend backend;
    MainWindow::Role role = MainWindow::Role::Extra; ///< The role of the windows that restart() opens.
    std::unique_ptr<MainWindow> window;

private:
    bool m_hasKey;

    void openWindow();
};

} // namespace systole::testing
