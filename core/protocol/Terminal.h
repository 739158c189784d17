#pragma once

#include "core/protocol/Place.h"

#include <QList>
#include <QString>

#include <variant>

namespace systole {

/// How the characters in a terminal's cell look.
struct CellStyle {
    static constexpr int defaultColour = -1;
    static constexpr int trueColour = 1 << 24;

    /// A colour is `defaultColour`, an index from 0 to 255, or `trueColour` plus an RGB value.
    int foreground = defaultColour;
    int background = defaultColour;
    bool isBold = false;
    bool isItalic = false;
    bool isUnderlined = false;
    bool isStruckOut = false;
    bool isReversed = false;

    bool operator==(const CellStyle &) const = default;
};

/// Neighbouring cells of one style and width. A run of several cells has one UTF-16 unit for each cell. A
/// cell that needs more units, such as an emoji or a letter with marks, is a run of its own.
struct CellRun {
    QString text;
    int cells = 0;
    bool isWide = false; ///< True if each cell takes two columns.
    CellStyle style;

    int columns() const { return isWide ? 2 * cells : cells; }

    bool operator==(const CellRun &) const = default;
};

struct TerminalLine {
    QList<CellRun> runs; ///< They leave out the empty cells at the end.
    bool wraps = false; ///< True if the text goes on in the next line.

    QString text() const;
    /// Returns the column of the cell that holds the character at `offset` in text().
    int columnOf(qsizetype offset) const;
    /// Returns the offset in text() of the cell that covers `column`, or the text's size if no cell does.
    qsizetype offsetAt(int column) const;

    bool operator==(const TerminalLine &) const = default;
};

/// The state of a terminal's screen. Lines are numbered from the terminal's start, so a line keeps its number
/// while it scrolls.
struct TerminalFrame {
    enum class Cursor { Hidden, Block, Underline, Bar };

    static constexpr int maxScrollback = 10'000;

    qint64 oldestLine = 0; ///< The number of the first line that is still in the scrollback.
    qint64 screenLine = 0; ///< The number of the screen's top line.
    QList<TerminalLine> scrolledOut; ///< The lines just above the screen that no earlier frame has reported.
    QList<TerminalLine> screen;
    int cursorRow = 0;
    int cursorColumn = 0;
    Cursor cursor = Cursor::Block;
    bool wantsMouse = false;
    bool isAlternateScreen = false;
    QString program; ///< The program in the foreground. Empty if that is the shell itself.
    /// Makes this frame stand for both itself and `next`, which follows it.
    void append(const TerminalFrame &next);
};

/// A key press. `key` is a Qt::Key and `modifiers` are Qt::KeyboardModifiers. An input method sends only
/// `text`.
struct TerminalKey {
    int key = 0;
    int modifiers = 0;
    QString text;
};

struct TerminalPaste {
    QString text;
};

struct TerminalMouse {
    int row = 0;
    int column = 0;
    int button = 0; ///< 1 to 3 from left to right, 4 and 5 for the wheel, and 0 for a move.
    bool isPressed = false;
    int modifiers = 0;
};

struct TerminalSize {
    int rows = 24;
    int columns = 80;

    /// Returns the nearest size that the emulator can work with.
    TerminalSize bounded() const { return {std::clamp(rows, 2, 500), std::clamp(columns, 4, 1000)}; }

    bool operator==(const TerminalSize &) const = default;
};

using TerminalInput = std::variant<TerminalKey, TerminalPaste, TerminalMouse, TerminalSize>;

/// Describes a terminal that has been opened.
struct TerminalInfo {
    QString id;
    Place place = Place::Project;
};

} // namespace systole
