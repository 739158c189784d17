#pragma once

#include "app/terminal/OutputFilter.h"
#include "core/protocol/Terminal.h"

#include <deque>
#include <memory>

#include <vterm.h>

namespace systole {

/// Emulates a terminal with libvterm: a program's output becomes frames, and the user's input becomes bytes
/// for the program. libvterm can crash or hang, so only the process systole-terminal uses this class.
class Emulator
{
public:
    /// The screen starts at the line `screenLine`. The lines from `oldestLine` up to there are an earlier
    /// emulator's, which only the window still has.
    explicit Emulator(TerminalSize size, qint64 oldestLine = 0, qint64 screenLine = 0);
    Q_DISABLE_COPY_MOVE(Emulator)
    ~Emulator() = default;

    void addOutput(QByteArrayView bytes);
    void addInput(const TerminalInput &input);

    TerminalFrame takeFrame();
    /// Returns the bytes for the program: the user's input, and the replies to the program's queries.
    QByteArray takeBytesForProgram() { return std::exchange(m_forProgram, {}); }

private:
    void write(QByteArrayView bytes);
    VTermPos cursor() const;
    void moveCursor(VTermPos position);
    void keepCursorOnScreen();
    void press(const TerminalKey &key);
    void paste(QString text);
    void resize(TerminalSize size);

    void noteDamage(VTermRect rect);
    void noteMove(VTermRect to, VTermRect from);
    void setProperty(VTermProp property, const VTermValue &value);
    void pushLine(TerminalLine line);
    std::optional<TerminalLine> popLine();

    static const VTermScreenCallbacks &callbacks();

    TerminalSize m_size;
    std::unique_ptr<VTerm, decltype(&vterm_free)> m_terminal;
    VTermScreen *m_screen;
    OutputFilter m_filter;
    QByteArray m_forProgram;
    TerminalFrame m_frame; ///< The next frame, without its lines.
    TerminalFrame::Cursor m_cursorShape = TerminalFrame::Cursor::Block;
    bool m_showsCursor = true;
    std::deque<TerminalLine> m_scrollback;
    std::size_t m_unreportedLines = 0;
    /// libvterm 0.1 does not tell which rows wrap, so this class infers that from the order of the damage.
    QList<bool> m_wraps;
    bool m_isAtRightEdge = false;
    int m_nextPushedRow = 0;
};

} // namespace systole
