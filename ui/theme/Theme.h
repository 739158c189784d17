#pragma once

#include "core/settings/Settings.h"

#include <QColor>
#include <QFont>

namespace systole {

/// Holds the colours of the light or the dark theme.
struct Theme {
    QColor bg, panel, raised, border, control;
    QColor text, muted, faint;
    QColor accent, onAccent, select;
    QColor amber, amberMark, amberBg, amberLine;
    QColor green, addBg, addWord;
    QColor red, delBg, delWord;
    QColor keyword, function, string, number, type;
};

/// Names a theme colour, as in `&Theme::accent`. colour() returns its current value. Null is transparent.
using ColourRole = QColor Theme::*;

QColor colour(ColourRole token);

/// Sets the application's style, palette and font. Widgets that cache a colour get a PaletteChange event.
/// `desktopIsDark` is the desktop's preference, if the desktop has reported one.
void applyTheme(ThemeChoice choice, std::optional<bool> desktopIsDark = std::nullopt);

// Sizes are in pixels. uiFont() and codeFont() fall back to the system's fonts.
QFont uiFont(int size = 13, QFont::Weight weight = QFont::Normal);
QFont codeFont(int size = 12);

inline constexpr int lineHeight = 20;

} // namespace systole
