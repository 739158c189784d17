#pragma once

#include "core/settings/Settings.h"

#include <QColor>
#include <QFont>

namespace systole {

/// Holds the colours of the light or the dark theme.
struct Theme {
    /// `raised` fills cards, menus and hovered buttons. `border` draws dividers, and `control` the outlines
    /// of controls.
    QColor bg, panel, raised, border, control;
    QColor text, muted, faint;
    /// `onAccent` is for text on `accent`, and `select` is the background of a selected item.
    QColor accent, onAccent, select;
    /// These ask for attention: `amber` is mainly for text, and `amberMark` for icons and bars.
    QColor amber, amberMark, amberBg, amberLine;
    /// In a diff, `addBg` and `delBg` fill changed lines, and `addWord` and `delWord` the changed words.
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

bool isDarkTheme();

// Sizes are in pixels. uiFont() and codeFont() fall back to the system's fonts.
QFont uiFont(int size = 13, QFont::Weight weight = QFont::Normal);
QFont codeFont(int size = 12);

inline constexpr int lineHeight = 20;

/// Sets the size of the text that the user reads and writes: the chat, the composer, diffs and the bottom
/// panel. Every widget then gets a FontChange event.
void setTextSize(int size);
// These functions scale a length or a font of that text.
int zoomed(int length);
QFont zoomed(QFont font);
inline int textLineHeight()
{
    return zoomed(lineHeight);
}

} // namespace systole
