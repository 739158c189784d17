#pragma once

#include <QKeyEvent>

namespace systole {

/// Returns true for both Return and the keypad's Enter.
bool isEnter(const QKeyEvent &event);

/// Accepts `event` and returns true if it is a ShortcutOverride for Esc. The key press then reaches the
/// widget instead of triggering the shortcut that stops the model.
bool claimEscape(QEvent &event);

} // namespace systole
