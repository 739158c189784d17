#pragma once

#include <QString>

namespace systole {

/// A position in shell source. Like bash, it treats a backslash at the end of a line as if neither were
/// there.
class ShellCursor
{
public:
    /// `offset` is the position of `text` in the whole command line.
    ShellCursor(const QString &text, qsizetype offset)
        : m_text(text)
        , m_offset(offset)
    {
    }

    /// Returns the next character, or NUL at the end.
    QChar peek() const;
    QChar take();
    /// Takes the next character even if it begins a line continuation, as it may within single quotes.
    QChar takeVerbatim();
    bool acceptVerbatim(QChar character);
    bool atEnd() const { return peek().isNull(); }

    bool startsWith(QStringView token) const { return endOf(token) >= 0; }
    /// Takes `token` if it comes next.
    bool accept(QStringView token);
    /// Returns true if `word` comes next, as a whole word.
    bool startsWithWord(QStringView word) const;
    bool acceptWord(QStringView word) { return startsWithWord(word) && accept(word); }
    void expect(QStringView token);
    /// Takes letters, digits and underscores, and returns them.
    QString takeName();
    /// Takes the rest of the line, without the line break. With `joinsLines`, a backslash continues the line.
    QString takeLine(bool joinsLines);
    /// Takes spaces and tabs.
    void skipBlanks();

    /// Returns the position of the next character.
    qsizetype position() const;

    QString textFrom(qsizetype start) const
    {
        return m_text.mid(start - m_offset, m_taken + m_offset - start);
    }
    /// Returns the position after the last character that was taken, blanks apart.
    qsizetype end() const { return m_taken + m_offset; }

    /// Rejects the source. The cursor is at the end from then on, so that every loop stops.
    void fail() { m_hasFailed = true; }
    bool hasFailed() const { return m_hasFailed; }

    /// Returns true for the characters that end a word unless they are quoted.
    static bool endsWord(QChar character);

private:
    qsizetype afterContinuations(qsizetype index) const;
    QChar at(qsizetype index) const;
    qsizetype endOf(QStringView token) const;

    QString m_text;
    qsizetype m_offset;
    qsizetype m_index = 0;
    qsizetype m_taken = 0;
    bool m_hasFailed = false;
};

} // namespace systole
