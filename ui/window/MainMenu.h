#pragma once

#include "core/settings/Settings.h"
#include "ui/window/Command.h"

#include <QMenuBar>
#include <QPointer>

namespace systole {

/// The menu bar and its shortcuts. It emits most commands as signals, but sends text editing commands such as
/// Copy directly to the focused widget.
class MainMenu : public QMenuBar
{
    Q_OBJECT

public:
    explicit MainMenu(QWidget *parent = nullptr);

    QAction *action(WindowCommand command) const { return m_windowActions.value(command); }
    void enableSessionCommands(const std::function<bool(SessionCommand)> &canRun);

    /// Pops up a short menu of the commands that apply to the whole session.
    void showSessionMenu(const QPoint &topRight);

signals:
    void windowCommandTriggered(systole::WindowCommand command);
    void sessionCommandTriggered(systole::SessionCommand command);

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addSessionMenu();
    void addToolsMenu();
    void addHelpMenu();
    QAction *add(QMenu *menu, const QString &text, WindowCommand command, const QKeySequence &key = {});
    QAction *add(QMenu *menu, const QString &text, SessionCommand command, const QKeySequence &key = {});
    void addEditing(QMenu *menu, const QString &text, QKeySequence::StandardKey key, const char *slot);

    QMap<WindowCommand, QAction *> m_windowActions;
    QMap<SessionCommand, QAction *> m_sessionActions;
    QPointer<QWidget> m_edited; ///< The widget that had keyboard focus before the menus took it.
};

} // namespace systole
