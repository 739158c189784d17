#pragma once

#include <QKeySequence>
#include <QList>

class QWidget;

namespace systole {

/// Describes a menu command that the user can give another key.
struct KeyBinding {
    QString name; ///< The command's name in the setting "keybindings".
    QString title;
    QString menu;
    QList<QKeySequence> defaultKeys;
};

/// Returns the keys of each of `bindings`, by name. `chosen` is the user's setting, and a key that it gives
/// to one command is taken from any other.
QMap<QString, QList<QKeySequence>> keysInEffect(const QList<KeyBinding> &bindings,
                                                const QMap<QString, QString> &chosen);

/// Returns false for a key that cannot be a shortcut, such as a plain letter.
bool isUsableShortcut(const QKeySequence &key);

/// Returns the current key of the menu command `name` in the window of `widget`, for a hint. Empty if it has
/// none.
QString shortcutText(const QWidget &widget, const QString &name);

} // namespace systole
