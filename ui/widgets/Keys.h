#pragma once

#include <QKeyEvent>

namespace systole {

/// Either of the two keys.
bool isEnter(const QKeyEvent &event);

/// If `event` asks whether Esc may be a shortcut, says no and returns true. The key then reaches the widget,
/// and does not stop the model.
bool claimEscape(QEvent &event);

} // namespace systole
