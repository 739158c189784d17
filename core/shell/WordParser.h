#pragma once

#include "core/shell/ShellCursor.h"
#include "core/shell/SyntaxTree.h"

namespace systole {

/// Reads one word of shell source, with its quotes and expansions.
class WordParser
{
public:
    /// Parses the statements that a word's substitutions hold.
    class Grammar
    {
    public:
        virtual ~Grammar() = default;
        /// Parses from the cursor up to and including the closing parenthesis.
        virtual Statements parseSubstitution() = 0;
        /// Parses `text`, which stood between backquotes at `offset` in the line.
        virtual Statements parseBackquoted(const QString &text, qsizetype offset) = 0;
    };

    /// The statements in substitutions are appended to `substitutions`.
    WordParser(ShellCursor &cursor, Grammar &grammar, Statements &substitutions);

    /// Returns true if a word begins at the cursor.
    static bool startsWord(const ShellCursor &cursor);

    /// The word may be empty. Unless `mayHavePatterns` is set, a pattern such as !(a|b) is rejected.
    ShellWord word(bool mayHavePatterns = true);
    /// Reads to the end of the cursor's text, as bash expands a here-document. Returns true if the text is
    /// certain.
    bool hereDocument();
    /// Reads arithmetic or a subscript. The cursor is after the bracket `open`, and moves past its `close`.
    void arithmetic(QChar open, QChar close);

private:
    QString singleQuoted();
    QString dollarQuoted();
    void doubleQuoted();
    void quotedPart(bool isInDoubleQuotes);
    bool expansion(bool isQuoted, bool isInDoubleQuotes = false);
    bool afterDollar(bool isQuoted);
    void backquoted(bool isInDoubleQuotes);
    void parameter(bool isQuoted);
    void patternList();
    bool processSubstitution();
    void addSubstitution(Statements statements);
    void addExpansion(const QString &written);
    void addPattern(const QString &piece);

    ShellCursor &m_cursor;
    Grammar &m_grammar;
    Statements &m_substitutions;
    std::optional<QString> m_pattern = QString();
    bool m_isCertain = true;
    int m_depth = 0;
};

} // namespace systole
