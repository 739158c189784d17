#pragma once

#include <QByteArrayList>
#include <QStringDecoder>

#include "core/protocol/Terminal.h"

namespace systole {

/// Turns a program's output into pieces that libvterm can take safely. Each piece is short, is valid UTF-8,
/// and holds only whole sequences of a bounded size. Control strings (OSC, DCS and the like) are dropped, so
/// a printed file can neither reach the clipboard nor make the terminal type a text of its choice.
class OutputFilter
{
public:
    /// This sequence always comes as a piece of its own, because libvterm 0.1 does not report it.
    static constexpr QByteArrayView clearScrollback = "\x1b[3J";

    /// A piece ends after each sequence that restores the cursor, which may then lie outside the screen.
    QByteArrayList filter(QByteArrayView bytes, TerminalSize size);

private:
    enum class State { Text, Escape, ControlSequence, ControlString };

    void add(char32_t character);
    void addText(char32_t character);
    void addToEscape(char character);
    void addToControlSequence(char character);
    void endControlSequence();
    void appendSequence();
    void append(QStringView text);
    void endPiece();

    QStringDecoder m_decoder{QStringDecoder::Utf8};
    State m_state = State::Text;
    QString m_sequence; ///< The unfinished sequence, without its leading ESC.
    char32_t m_repeatable = 0; ///< The last character that takes up room, for the sequence REP.
    int m_marks = 0; ///< The number of combining marks after that character.
    TerminalSize m_size;
    bool m_hasSideMargins = false;
    QString m_piece;
    QByteArrayList m_pieces;
};

} // namespace systole
