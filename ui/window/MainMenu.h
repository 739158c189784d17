#pragma once

#include "core/settings/Settings.h"
#include "ui/widgets/Shortcuts.h"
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
    QAction *action(SessionCommand command) const { return m_sessionActions.value(command); }
    void enableSessionCommands(const std::function<bool(SessionCommand)> &canRun);

    /// Pops up a short menu of the commands that apply to the whole session.
    void showSessionMenu(const QPoint &topRight);
    /// Pops up a searchable list of every command, with its key.
    void showPalette();

    const QList<KeyBinding> &bindings() const { return m_bindings; }
    /// Applies the setting "keybindings". Returns a message for each entry that cannot be used.
    QStringList applyKeys(const QMap<QString, QString> &chosen);

signals:
    void windowCommandTriggered(systole::WindowCommand command);
    void sessionCommandTriggered(systole::SessionCommand command);

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addSessionMenu();
    void addPanelMenu();
    void addToolsMenu();
    void addHelpMenu();
    QAction *add(QMenu *menu, const QString &text, WindowCommand command, const QKeySequence &key = {});
    QAction *add(QMenu *menu, const QString &text, SessionCommand command, const QKeySequence &key = {});
    QAction *addBindable(QMenu *menu, const QString &text, const char *enumerator, const QKeySequence &key);
    void addEditing(QMenu *menu, const QString &text, QKeySequence::StandardKey key, const char *slot);

    QMap<WindowCommand, QAction *> m_windowActions;
    QMap<SessionCommand, QAction *> m_sessionActions;
    QList<KeyBinding> m_bindings;
    QPointer<QWidget> m_edited; ///< The widget that had keyboard focus before the menus took it.
};

} // namespace systole
