#include "app/terminal/Emulator.h"

#include "app/terminal/Cells.h"
#include "core/base/Overloaded.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

VTermModifier modifiersOf(int qtModifiers)
{
    const auto has = [qtModifiers](Qt::KeyboardModifier one) { return (qtModifiers & one) != 0; };
    return VTermModifier((has(Qt::ShiftModifier) ? VTERM_MOD_SHIFT : 0)
                         | (has(Qt::AltModifier) ? VTERM_MOD_ALT : 0)
                         | (has(Qt::ControlModifier) ? VTERM_MOD_CTRL : 0));
}

/// Returns the keys whose bytes depend on the terminal's modes or on the modifiers.
VTermKey specialKeyOf(int key)
{
    static const QHash<int, VTermKey> keys{
        {Qt::Key_Up, VTERM_KEY_UP},         {Qt::Key_Down, VTERM_KEY_DOWN},
        {Qt::Key_Left, VTERM_KEY_LEFT},     {Qt::Key_Right, VTERM_KEY_RIGHT},
        {Qt::Key_Insert, VTERM_KEY_INS},    {Qt::Key_Delete, VTERM_KEY_DEL},
        {Qt::Key_Home, VTERM_KEY_HOME},     {Qt::Key_End, VTERM_KEY_END},
        {Qt::Key_PageUp, VTERM_KEY_PAGEUP}, {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN}};
    if (key >= Qt::Key_F1 && key <= Qt::Key_F12)
        return VTermKey(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1));
    return keys.value(key, VTERM_KEY_NONE);
}

/// libvterm would encode most of these keys as "CSI u" if a modifier is held, and shells misread that.
QByteArray bytesOf(const TerminalKey &key)
{
    const bool hasControl = (key.modifiers & Qt::ControlModifier) != 0;
    switch (key.key) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return "\r";
    case Qt::Key_Backspace:
        return hasControl ? "\b" : "\x7f";
    case Qt::Key_Backtab:
        return "\x1b[Z";
    case Qt::Key_Space:
    case Qt::Key_At:
        return hasControl ? QByteArray(1, '\0') : key.text.toUtf8();
    default:
        return hasControl && key.key > Qt::Key_At && key.key <= Qt::Key_Underscore
            ? QByteArray(1, char(key.key - Qt::Key_At))
            : key.text.toUtf8();
    }
}

Emulator &emulatorAt(void *user)
{
    return *static_cast<Emulator *>(user);
}

} // namespace

Emulator::Emulator(TerminalSize size, qint64 oldestLine, qint64 screenLine)
    : m_size(size.bounded())
    , m_terminal(vterm_new(m_size.rows, m_size.columns), vterm_free)
    , m_screen(vterm_obtain_screen(m_terminal.get()))
    , m_frame{oldestLine, screenLine}
    , m_wraps(m_size.rows)
{
    vterm_set_utf8(m_terminal.get(), 1);
    vterm_output_set_callback(
        m_terminal.get(),
        [](const char *bytes, size_t count, void *user) {
            emulatorAt(user).m_forProgram.append(bytes, qsizetype(count));
        },
        this);
    vterm_screen_set_callbacks(m_screen, &callbacks(), this);
    vterm_screen_enable_altscreen(m_screen, 1);
    vterm_screen_reset(m_screen, 1);
}

const VTermScreenCallbacks &Emulator::callbacks()
{
    static const VTermScreenCallbacks all{
        .damage =
            [](VTermRect rect, void *user) {
                emulatorAt(user).noteDamage(rect);
                return 1;
            },
        .moverect =
            [](VTermRect to, VTermRect from, void *user) {
                emulatorAt(user).noteMove(to, from);
                return 1;
            },
        .movecursor =
            [](VTermPos position, VTermPos, int, void *user) {
                Emulator &self = emulatorAt(user);
                self.m_isAtRightEdge &= position.col >= self.m_size.columns - 2;
                return 1;
            },
        .settermprop =
            [](VTermProp property, VTermValue *value, void *user) {
                emulatorAt(user).setProperty(property, *value);
                return 1;
            },
        .sb_pushline =
            [](int columns, const VTermScreenCell *cells, void *user) {
                emulatorAt(user).pushLine(lineOf({cells, std::size_t(columns)}));
                return 1;
            },
        .sb_popline =
            [](int columns, VTermScreenCell *cells, void *user) {
                const auto line = emulatorAt(user).popLine();
                if (line)
                    fillCells({cells, std::size_t(columns)}, *line);
                return line ? 1 : 0;
            }};
    return all;
}

void Emulator::addOutput(QByteArrayView bytes)
{
    for (const QByteArray &piece : m_filter.filter(bytes, m_size)) {
        if (piece != OutputFilter::clearScrollback) {
            write(piece);
            keepCursorOnScreen();
            continue;
        }
        m_scrollback.clear();
        m_frame.oldestLine = m_frame.screenLine;
    }
}

void Emulator::write(QByteArrayView bytes)
{
    vterm_input_write(m_terminal.get(), bytes.data(), bytes.size());
}

VTermPos Emulator::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal.get()), &position);
    return position;
}

void Emulator::moveCursor(VTermPos position)
{
    write(u"\x1b[%1;%2H"_s.arg(std::max(0, position.row) + 1).arg(std::max(0, position.col) + 1).toLatin1());
}

/// libvterm leaves the cursor outside a screen that has shrunk, and restores a saved one there too. The next
/// character would then be written out of bounds.
void Emulator::keepCursorOnScreen()
{
    if (const VTermPos position = cursor();
        !vterm_rect_contains({0, m_size.rows, 0, m_size.columns}, position))
        moveCursor(position);
}

void Emulator::addInput(const TerminalInput &input)
{
    std::visit(Overloaded{[this](const TerminalKey &key) { press(key); },
                          [this](const TerminalPaste &pasted) { paste(pasted.text); },
                          [this](const TerminalSize &size) { resize(size.bounded()); },
                          [this](const TerminalMouse &mouse) {
                              const VTermModifier modifiers = modifiersOf(mouse.modifiers);
                              vterm_mouse_move(m_terminal.get(), std::clamp(mouse.row, 0, m_size.rows - 1),
                                               std::clamp(mouse.column, 0, m_size.columns - 1), modifiers);
                              if (mouse.button > 0)
                                  vterm_mouse_button(m_terminal.get(), mouse.button, mouse.isPressed,
                                                     modifiers);
                          }},
               input);
}

void Emulator::press(const TerminalKey &key)
{
    if (const VTermKey special = specialKeyOf(key.key); special != VTERM_KEY_NONE)
        vterm_keyboard_key(m_terminal.get(), special, modifiersOf(key.modifiers));
    else if (const QByteArray bytes = bytesOf(key); !bytes.isEmpty())
        m_forProgram += (key.modifiers & Qt::AltModifier ? "\x1b" : "") + bytes;
}

/// Control characters are removed, because an ESC in the text could end the bracketed paste, and have the
/// shell run the rest.
void Emulator::paste(QString text)
{
    static const QRegularExpression lineEnd(uR"(\r?\n)"_s);
    static const QRegularExpression control(uR"([^\P{Cc}\t\r])"_s);
    vterm_keyboard_start_paste(m_terminal.get());
    m_forProgram += text.replace(lineEnd, u"\r"_s).remove(control).toUtf8();
    vterm_keyboard_end_paste(m_terminal.get());
}

void Emulator::resize(TerminalSize size)
{
    if (size == m_size)
        return;
    // libvterm would keep margins that lie outside the new screen. Resetting them moves the cursor.
    const VTermPos position = cursor();
    write("\x1b[r\x1b[s");
    moveCursor(position);
    vterm_set_size(m_terminal.get(), size.rows, size.columns);
    m_size = size;
    m_wraps.fill(false, size.rows);
    keepCursorOnScreen();
}

TerminalFrame Emulator::takeFrame()
{
    TerminalFrame frame = m_frame;
    const auto unreported =
        std::ptrdiff_t(std::min(std::exchange(m_unreportedLines, 0), m_scrollback.size()));
    frame.scrolledOut = {m_scrollback.end() - unreported, m_scrollback.end()};
    std::vector<VTermScreenCell> cells(m_size.columns);
    for (int row = 0; row < m_size.rows; ++row) {
        for (int column = 0; column < m_size.columns; ++column)
            vterm_screen_get_cell(m_screen, {row, column}, &cells[column]);
        frame.screen.emplace_back(lineOf(cells)).wraps = m_wraps.at(row);
    }
    frame.cursorRow = cursor().row;
    frame.cursorColumn = cursor().col;
    frame.cursor = m_showsCursor ? m_cursorShape : TerminalFrame::Cursor::Hidden;
    return frame;
}

/// Each character is reported as damage of its own. A row wraps if a character at the left edge follows one
/// at the right edge, with no move of the cursor in between.
void Emulator::noteDamage(VTermRect rect)
{
    m_nextPushedRow = 0;
    for (int row = std::max(0, rect.start_row);
         rect.end_col >= m_size.columns && row < std::min<int>(rect.end_row, m_wraps.size()); ++row)
        m_wraps[row] = false;
    if (rect.end_row - rect.start_row > 1 || rect.end_col - rect.start_col > 2)
        return;
    if (m_isAtRightEdge && rect.start_col == 0 && rect.start_row > 0 && rect.start_row < m_wraps.size())
        m_wraps[rect.start_row - 1] = true;
    m_isAtRightEdge = rect.end_col >= m_size.columns - 1;
}

void Emulator::noteMove(VTermRect to, VTermRect from)
{
    m_nextPushedRow = 0;
    const QList<bool> before = m_wraps;
    for (int row = std::max(0, to.start_row); row < std::min<int>(to.end_row, m_wraps.size()); ++row)
        m_wraps[row] = before.value(row - to.start_row + from.start_row);
}

void Emulator::setProperty(VTermProp property, const VTermValue &value)
{
    using enum TerminalFrame::Cursor;
    if (property == VTERM_PROP_CURSORVISIBLE)
        m_showsCursor = value.boolean != 0;
    else if (property == VTERM_PROP_ALTSCREEN)
        m_frame.isAlternateScreen = value.boolean != 0;
    else if (property == VTERM_PROP_MOUSE)
        m_frame.wantsMouse = value.number != VTERM_PROP_MOUSE_NONE;
    else if (property == VTERM_PROP_CURSORSHAPE)
        m_cursorShape = value.number == VTERM_PROP_CURSORSHAPE_UNDERLINE ? Underline
            : value.number == VTERM_PROP_CURSORSHAPE_BAR_LEFT            ? Bar
                                                                         : Block;
}

void Emulator::pushLine(TerminalLine line)
{
    line.wraps = m_wraps.value(m_nextPushedRow++);
    m_scrollback.push_back(std::move(line));
    if (m_scrollback.size() > TerminalFrame::maxScrollback)
        m_scrollback.pop_front();
    ++m_unreportedLines;
    ++m_frame.screenLine;
    m_frame.oldestLine = std::max(m_frame.oldestLine, m_frame.screenLine - TerminalFrame::maxScrollback);
}

std::optional<TerminalLine> Emulator::popLine()
{
    if (m_scrollback.empty())
        return std::nullopt;
    TerminalLine line = std::move(m_scrollback.back());
    m_scrollback.pop_back();
    m_unreportedLines -= m_unreportedLines > 0 ? 1 : 0;
    --m_frame.screenLine;
    return line;
}

} // namespace systole
