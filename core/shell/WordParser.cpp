#include "core/shell/WordParser.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxExpansionDepth = 16;

bool isOneOf(QChar character, QStringView characters)
{
    return characters.contains(character);
}

/// Returns the pattern that an expansion at the start of a word probably stands for.
std::optional<QString> guessAt(const QString &written)
{
    static const QRegularExpression home(uR"(\A\$(HOME|\{HOME(:?[?-].*)?\})\z)"_s);
    static const QRegularExpression here(
        uR"(\A(\$PWD|\$\{PWD(:?[?-].*)?\}|\$\(pwd\)|`pwd`|\$\(git rev-parse --show-toplevel\))\z)"_s);
    if (home.match(written).hasMatch())
        return u"~"_s;
    return here.match(written).hasMatch() ? std::optional(u"."_s) : std::nullopt;
}

/// Returns the text inside `$(cat <<'EOF' … EOF)`. Models write commit messages in this form, which is only a
/// way of quoting.
std::optional<QString> quotedDocumentIn(const QString &substitution)
{
    static const QRegularExpression shape(uR"(\A\$\(cat <<'(\w+)'\n(.*?)\n\1\n\s*\)\z)"_s,
                                          QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = shape.match(substitution);
    if (!match.hasMatch() || match.captured(2).contains(match.captured(1)))
        return std::nullopt;
    return match.captured(2);
}

} // namespace

WordParser::WordParser(ShellCursor &cursor, Grammar &grammar, Statements &substitutions)
    : m_cursor(cursor)
    , m_grammar(grammar)
    , m_substitutions(substitutions)
{
}

bool WordParser::startsWord(const ShellCursor &cursor)
{
    return !ShellCursor::endsWord(cursor.peek()) || cursor.startsWith(u"<(") || cursor.startsWith(u">(");
}

ShellWord WordParser::word(bool mayHavePatterns)
{
    const qsizetype start = m_cursor.position();
    while (startsWord(m_cursor)) {
        if (processSubstitution() || expansion(false))
            continue;
        const QChar next = m_cursor.take();
        if (next == u'\'') {
            addPattern(quotedPattern(singleQuoted()));
        } else if (next == u'"') {
            doubleQuoted();
        } else if (next == u'\\') {
            addPattern(QString(next) + m_cursor.takeVerbatim());
        } else if (isOneOf(next, u"?*+@!") && m_cursor.accept(u"(")) {
            // Unless the option extglob is set, bash reads this as a subshell or a function's definition.
            if (!mayHavePatterns)
                m_cursor.fail();
            patternList();
        } else {
            addPattern(next);
        }
    }
    return {m_isCertain ? unquotedPattern(*m_pattern) : m_cursor.textFrom(start), m_pattern, m_isCertain};
}

bool WordParser::hereDocument()
{
    m_pattern.reset();
    while (!m_cursor.atEnd())
        quotedPart(false);
    return m_isCertain;
}

void WordParser::arithmetic(QChar open, QChar close)
{
    for (int level = 1; level > 0 && !m_cursor.hasFailed();) {
        if (expansion(true))
            continue;
        const QChar next = m_cursor.take();
        level += next == open ? 1 : next == close ? -1 : 0;
        if (next == u'"')
            doubleQuoted();
        // Here quotes and backslashes decide where the text ends, but may not stop a substitution.
        static const QRegularExpression expands(uR"([$`])"_s);
        if (next == u'\\' || (next == u'\'' && singleQuoted().contains(expands)))
            m_cursor.fail();
    }
}

QString WordParser::singleQuoted()
{
    QString text;
    for (QChar next = m_cursor.takeVerbatim(); next != u'\'' && !next.isNull();
         next = m_cursor.takeVerbatim())
        text += next;
    return text;
}

/// Reads the rest of $'…', and returns the text with its escapes.
QString WordParser::dollarQuoted()
{
    QString text;
    for (QChar next = m_cursor.takeVerbatim(); next != u'\'' && !next.isNull();
         next = m_cursor.takeVerbatim()) {
        text += next;
        if (next == u'\\')
            text += m_cursor.takeVerbatim();
    }
    return text;
}

void WordParser::doubleQuoted()
{
    while (!m_cursor.accept(u"\"") && !m_cursor.hasFailed())
        quotedPart(true);
}

/// Reads one character, escape or expansion within double quotes or a here-document.
void WordParser::quotedPart(bool isInDoubleQuotes)
{
    if (expansion(true, isInDoubleQuotes))
        return;
    QString text = m_cursor.take();
    if (text == u'\\') {
        const QChar escaped = m_cursor.takeVerbatim();
        text = isOneOf(escaped, u"$`\"\\") ? QString(escaped) : text + escaped;
    }
    addPattern(quotedPattern(text));
}

/// Reads an expansion that begins with "$" or a backquote. Returns false if there is none at the cursor.
bool WordParser::expansion(bool isQuoted, bool isInDoubleQuotes)
{
    const QChar first = m_cursor.peek();
    if (first != u'$' && first != u'`')
        return false;
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    if (m_depth > maxExpansionDepth)
        m_cursor.fail();
    const qsizetype start = m_cursor.position();
    const std::size_t known = m_substitutions.size();
    // What lies inside an expansion is no part of the word's pattern.
    const std::optional<QString> pattern = std::exchange(m_pattern, std::nullopt);
    m_cursor.take();
    if (first == u'`')
        backquoted(isInDoubleQuotes);
    const bool expands = first == u'`' || afterDollar(isQuoted);
    m_pattern = pattern;

    const QString written = m_cursor.textFrom(start);
    if (!expands) {
        addPattern(written);
    } else if (written == u"$?") {
        addPattern(u"[0-9]*"_s); // This pattern matches any file that "$?" could name.
    } else if (const auto document = isQuoted ? quotedDocumentIn(written) : std::nullopt) {
        m_substitutions.resize(known);
        addPattern(quotedPattern(*document));
    } else {
        addExpansion(written);
    }
    return true;
}

/// Returns false if the dollar sign stands for itself.
bool WordParser::afterDollar(bool isQuoted)
{
    if (m_cursor.accept(u"((")) {
        arithmetic(u'(', u')');
        m_cursor.expect(u")");
    } else if (m_cursor.accept(u"(")) {
        addSubstitution(m_grammar.parseSubstitution());
    } else if (m_cursor.accept(u"{")) {
        parameter(isQuoted);
    } else if (m_cursor.accept(u"[")) {
        arithmetic(u'[', u']');
    } else if (!isQuoted && m_cursor.accept(u"'")) {
        dollarQuoted();
    } else if (!isQuoted && m_cursor.accept(u"\"")) {
        doubleQuoted();
    } else if (isOneOf(m_cursor.peek(), u"@*#?$!-0123456789")) {
        m_cursor.take();
    } else {
        // Braces are expanded first, so {$,}HOME holds a variable.
        return !m_cursor.takeName().isEmpty() || (!isQuoted && isOneOf(m_cursor.peek(), u",}"));
    }
    return true;
}

void WordParser::backquoted(bool isInDoubleQuotes)
{
    const qsizetype start = m_cursor.position();
    QString text;
    for (QChar next = m_cursor.take(); next != u'`' && !next.isNull(); next = m_cursor.take()) {
        if (next == u'\\') {
            const QChar escaped = m_cursor.takeVerbatim();
            // Within another expansion, it depends on the context whether \" loses its backslash.
            if (escaped == u'"' && m_depth > 1)
                m_cursor.fail();
            if (!isOneOf(escaped, isInDoubleQuotes ? u"$`\\\"" : u"$`\\"))
                text += next;
            next = escaped;
        }
        text += next;
    }
    addSubstitution(m_grammar.parseBackquoted(text, start));
}

/// Reads the rest of ${…}.
void WordParser::parameter(bool isQuoted)
{
    // Whether these quotes protect their text depends on the operator, on the context and on bash's version.
    static const QRegularExpression unsafeInQuotes(uR"([$`}"])"_s);
    static const QRegularExpression safeEscapes(uR"(\A(\\([enrt]|033|x1[bB])|[\w ])*\z)"_s);
    // With bash 5.3, ${ command; } is a substitution.
    if (ShellCursor::endsWord(m_cursor.peek()))
        m_cursor.fail();
    while (!m_cursor.accept(u"}") && !m_cursor.hasFailed()) {
        if (m_cursor.accept(u"$'")) {
            if (!dollarQuoted().contains(safeEscapes))
                m_cursor.fail();
        } else if (!processSubstitution() && !expansion(isQuoted)) {
            const QChar next = m_cursor.take();
            if (next == u'\\')
                m_cursor.takeVerbatim();
            else if (next == u'"')
                doubleQuoted();
            else if (next == u'\'' && singleQuoted().contains(unsafeInQuotes))
                m_cursor.fail();
        }
    }
}

/// Reads the rest of a pattern such as !(a|b).
void WordParser::patternList()
{
    addExpansion({});
    for (int level = 1; level > 0 && !m_cursor.hasFailed();) {
        if (processSubstitution() || expansion(false))
            continue;
        const QChar next = m_cursor.take();
        level += next == u'(' ? 1 : next == u')' ? -1 : 0;
        if (next == u'\\')
            m_cursor.takeVerbatim();
        else if (next == u'"')
            doubleQuoted();
        else if (next == u'\'')
            singleQuoted();
    }
}

bool WordParser::processSubstitution()
{
    if (!m_cursor.accept(u"<(") && !m_cursor.accept(u">("))
        return false;
    addSubstitution(m_grammar.parseSubstitution());
    addExpansion({});
    return true;
}

void WordParser::addSubstitution(Statements statements)
{
    std::ranges::move(statements, std::back_inserter(m_substitutions));
}

void WordParser::addExpansion(const QString &written)
{
    m_isCertain = false;
    m_pattern = m_pattern && m_pattern->isEmpty() ? guessAt(written) : std::nullopt;
}

void WordParser::addPattern(const QString &piece)
{
    if (m_pattern)
        *m_pattern += piece;
}

} // namespace systole
