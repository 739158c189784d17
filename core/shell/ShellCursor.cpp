#include "core/shell/ShellCursor.h"

namespace systole {

QChar ShellCursor::peek() const
{
    return at(afterContinuations(m_index));
}

QChar ShellCursor::take()
{
    m_index = afterContinuations(m_index);
    return takeVerbatim();
}

QChar ShellCursor::takeVerbatim()
{
    const QChar next = at(m_index);
    if (next.isNull())
        fail();
    else
        m_taken = ++m_index;
    return next;
}

bool ShellCursor::accept(QStringView token)
{
    const qsizetype after = endOf(token);
    if (after >= 0)
        m_taken = m_index = after;
    return after >= 0;
}

bool ShellCursor::startsWithWord(QStringView word) const
{
    const qsizetype after = endOf(word);
    if (after < 0)
        return false;
    const qsizetype next = afterContinuations(after);
    const bool substitutes =
        (at(next) == u'<' || at(next) == u'>') && at(afterContinuations(next + 1)) == u'(';
    return endsWord(at(next)) && !substitutes;
}

void ShellCursor::expect(QStringView token)
{
    if (!accept(token))
        fail();
}

QString ShellCursor::takeName()
{
    QString name;
    while (peek().unicode() < 0x80 && (peek().isLetterOrNumber() || peek() == u'_'))
        name += take();
    return name;
}

void ShellCursor::skipBlanks()
{
    while (peek() == u' ' || peek() == u'\t')
        m_index = afterContinuations(m_index) + 1;
}

qsizetype ShellCursor::position() const
{
    return afterContinuations(m_index) + m_offset;
}

bool ShellCursor::acceptVerbatim(QChar character)
{
    return at(m_index) == character && takeVerbatim() == character;
}

QString ShellCursor::takeLine(bool joinsLines)
{
    QString line;
    for (bool isEscaped = false;; isEscaped = !isEscaped && line.endsWith(u'\\')) {
        if (joinsLines && !isEscaped)
            m_index = afterContinuations(m_index);
        if (at(m_index).isNull() || at(m_index) == u'\n')
            return line;
        line += takeVerbatim();
    }
}

bool ShellCursor::endsWord(QChar character)
{
    return character.isNull() || QStringView(u" \t\n;&|()<>").contains(character);
}

qsizetype ShellCursor::afterContinuations(qsizetype index) const
{
    while (at(index) == u'\\' && at(index + 1) == u'\n')
        index += 2;
    return index;
}

QChar ShellCursor::at(qsizetype index) const
{
    return m_hasFailed || index >= m_text.size() ? QChar() : m_text[index];
}

/// Returns the index after `token`, or -1 if the token does not come next.
qsizetype ShellCursor::endOf(QStringView token) const
{
    qsizetype index = m_index;
    for (const QChar wanted : token) {
        index = afterContinuations(index);
        if (at(index++) != wanted)
            return -1;
    }
    return index;
}

} // namespace systole
