#include "app/terminal/OutputFilter.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr char32_t bell = 0x07;
constexpr char32_t cancel = 0x18;
constexpr char32_t substitute = 0x1a;
constexpr char32_t escape = 0x1b;
constexpr char32_t deleteCharacter = 0x7f;
constexpr char32_t firstAfterControls = 0xa0;

constexpr qsizetype maxPieceLength = 1024; // libvterm 0.1 puts each write on the stack.
constexpr qsizetype maxSequenceLength = 120;
constexpr int maxMarks = 5;
constexpr int maxRepeats = 1000;

bool takesNoRoom(char32_t character)
{
    return character >= firstAfterControls
        && (QChar::isMark(character) || QChar::category(character) == QChar::Other_Format);
}

} // namespace

QByteArrayList OutputFilter::filter(QByteArrayView bytes, TerminalSize size)
{
    m_size = size;
    for (const char32_t character : QString(m_decoder(bytes)).toUcs4())
        add(character);
    endPiece();
    return std::exchange(m_pieces, {});
}

void OutputFilter::add(char32_t character)
{
    if (character == escape) {
        m_state = State::Escape;
        m_sequence.clear();
    } else if (character == cancel || character == substitute) {
        m_state = State::Text;
    } else if (m_state == State::ControlString) {
        m_state = character == bell ? State::Text : m_state;
    } else if (character < U' ') {
        append(QChar::fromUcs4(character)); // A control character takes effect even inside a sequence.
    } else if (character >= deleteCharacter && character < firstAfterControls) {
        return;
    } else if (m_state == State::Text || character >= firstAfterControls) {
        m_state = State::Text;
        addText(character);
    } else if (m_state == State::Escape) {
        addToEscape(char(character));
    } else {
        addToControlSequence(char(character));
    }
}

void OutputFilter::addText(char32_t character)
{
    if (!takesNoRoom(character)) {
        m_repeatable = character;
        m_marks = 0;
    } else if (m_marks == maxMarks) {
        return;
    } else {
        ++m_marks;
    }
    append(QChar::fromUcs4(character));
}

void OutputFilter::addToEscape(char character)
{
    if (m_sequence.isEmpty() && QByteArrayView("]PX^_").contains(character)) {
        m_state = State::ControlString;
        return;
    }
    if (m_sequence.size() < maxSequenceLength)
        m_sequence += QLatin1Char(character);
    if (m_sequence == u"[") {
        m_state = State::ControlSequence;
    } else if (character >= '0') {
        m_state = State::Text;
        // Of the longer sequences, only those for character sets and the test pattern pass. The others make
        // lines of double width, which the window does not draw, or put libvterm's parser out of step with
        // this one.
        static const QRegularExpression known(uR"(\A(?:.|[()*+][0AB]|#8)\z)"_s);
        if (known.match(m_sequence).hasMatch())
            appendSequence();
    }
}

void OutputFilter::addToControlSequence(char character)
{
    if (m_sequence.size() < maxSequenceLength)
        m_sequence += QLatin1Char(character);
    if (character >= '@') {
        m_state = State::Text;
        endControlSequence();
    }
}

void OutputFilter::endControlSequence()
{
    // A 17th argument overruns an array in libvterm, and a large number overflows or makes it loop for long.
    static const QRegularExpression safe(uR"(\A\[[<-?]?\d{0,4}(?:[;:]\d{0,4}){0,15}[ -/]?[@-~]\z)"_s);
    static const QRegularExpression large(uR"([1-9]\d{4,})"_s);
    if (!safe.match(m_sequence).hasMatch() && !safe.match(m_sequence.replace(large, u"9999"_s)).hasMatch())
        return;
    const QStringView arguments = QStringView(m_sequence).sliced(1);
    const int first =
        QStringView(arguments.begin(),
                    std::ranges::find_if_not(arguments, [](QChar each) { return each.isDigit(); }))
            .toInt();
    if (m_sequence == u"[?69h" || m_sequence == u"[?69l")
        m_hasSideMargins = m_sequence.endsWith(u'h');
    // libvterm accepts a margin beyond the screen's edge, and crashes at the next scroll.
    if ((m_sequence.endsWith(u'r') && first >= m_size.rows)
        || (m_sequence.endsWith(u's') && first >= m_size.columns))
        return;
    if ((m_sequence == u"[s" && !m_hasSideMargins) || m_sequence == u"[u") {
        // Scripts save and restore the cursor this way. libvterm would take the first for a reset of the
        // margins.
        m_sequence = m_sequence == u"[s" ? u"7"_s : u"8"_s;
        appendSequence();
    } else if (m_sequence.endsWith(u'b')) {
        // libvterm's own REP never returns if the character to repeat is missing or takes no room.
        const int count = std::clamp(first, 1, maxRepeats);
        for (int done = 0; done < count && m_repeatable != 0; ++done)
            append(QChar::fromUcs4(m_repeatable));
    } else if (m_sequence == QLatin1StringView(clearScrollback.sliced(1))) {
        endPiece();
        m_pieces.append(clearScrollback.toByteArray());
    } else {
        appendSequence();
    }
}

void OutputFilter::appendSequence()
{
    append(QString(QChar(escape) + m_sequence));
    if (m_sequence == u"8" || (m_sequence.endsWith(u'l') && m_sequence.contains(u"104")))
        endPiece();
}

void OutputFilter::append(QStringView text)
{
    if (m_piece.size() >= maxPieceLength)
        endPiece();
    m_piece += text;
}

void OutputFilter::endPiece()
{
    if (!m_piece.isEmpty())
        m_pieces.append(std::exchange(m_piece, {}).toUtf8());
}

} // namespace systole
