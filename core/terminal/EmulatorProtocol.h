#pragma once

#include "core/base/StreamMessages.h"
#include "core/protocol/Terminal.h"

namespace systole {

// The process systole-terminal reads TerminalInput from its standard input, and writes each TerminalFrame to
// its standard output. Its arguments are the descriptor of the pseudo-terminal, and the numbers of the oldest
// line and of the line at which its screen starts.

/// Defines both stream operators for a struct. List all of its members.
#define SYSTOLE_STREAM_STRUCT(Type, ...)                                                                     \
    inline QDataStream &operator<<(QDataStream &stream, const Type &whole)                                   \
    {                                                                                                        \
        const auto &[__VA_ARGS__] = whole;                                                                   \
        std::apply([&stream](const auto &...each) { (stream << ... << each); }, std::tie(__VA_ARGS__));      \
        return stream;                                                                                       \
    }                                                                                                        \
    inline QDataStream &operator>>(QDataStream &stream, std::add_lvalue_reference_t<Type> whole)             \
    {                                                                                                        \
        auto &[__VA_ARGS__] = whole;                                                                         \
        std::apply([&stream](auto &...each) { (stream >> ... >> each); }, std::tie(__VA_ARGS__));            \
        return stream;                                                                                       \
    }

SYSTOLE_STREAM_STRUCT(CellStyle, foreground, background, isBold, isItalic, isUnderlined, isStruckOut,
                      isReversed)
SYSTOLE_STREAM_STRUCT(CellRun, text, cells, isWide, style)
SYSTOLE_STREAM_STRUCT(TerminalLine, runs, wraps)
SYSTOLE_STREAM_STRUCT(TerminalFrame, oldestLine, screenLine, scrolledOut, screen, cursorRow, cursorColumn,
                      cursor, wantsMouse, isAlternateScreen, program)
SYSTOLE_STREAM_STRUCT(TerminalKey, key, modifiers, text)
SYSTOLE_STREAM_STRUCT(TerminalPaste, text)
SYSTOLE_STREAM_STRUCT(TerminalMouse, row, column, button, isPressed, modifiers)
SYSTOLE_STREAM_STRUCT(TerminalSize, rows, columns)

inline QDataStream &operator<<(QDataStream &stream, const TerminalInput &input)
{
    stream << quint8(input.index());
    std::visit([&stream](const auto &held) { stream << held; }, input);
    return stream;
}

inline QDataStream &operator>>(QDataStream &stream, TerminalInput &input)
{
    const std::array<TerminalInput, std::variant_size_v<TerminalInput>> kinds{
        TerminalKey(), TerminalPaste(), TerminalMouse(), TerminalSize()};
    quint8 index = 0;
    stream >> index;
    input = kinds.at(index);
    std::visit([&stream](auto &held) { stream >> held; }, input);
    return stream;
}

} // namespace systole
