#include "core/shell/SyntaxTree.h"

#include "core/shell/WordParser.h"

#include <QScopedValueRollback>

#include <array>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The limit on the height of the tree, which keeps recursion within the stack.
constexpr int maxTreeDepth = 640;

class StatementParser final : public WordParser::Grammar
{
public:
    StatementParser(const QString &text, qsizetype offset, int depth)
        : m_cursor(text, offset)
        , m_depth(depth)
    {
    }

    std::optional<Statements> parse()
    {
        Statements statements;
        list(statements);
        const bool isValid = m_cursor.atEnd() && !m_cursor.hasFailed() && m_pendingDocuments.empty();
        return isValid ? std::optional(std::move(statements)) : std::nullopt;
    }

    Statements parseSubstitution() override
    {
        const QScopedValueRollback outerDocuments(m_pendingDocuments, {});
        const QScopedValueRollback isInside(m_isInSubstitution, true);
        const QScopedValueRollback depth(m_depth, m_depth + 4); // Each word's expansions may nest too.
        Statements statements;
        list(statements);
        m_cursor.expect(u")");
        if (!m_pendingDocuments.empty())
            m_cursor.fail();
        return statements;
    }

    Statements parseBackquoted(const QString &text, qsizetype offset) override
    {
        auto statements = StatementParser(text, offset, m_depth + 4).parse();
        if (!statements)
            m_cursor.fail();
        return std::move(statements).value_or(Statements());
    }

private:
    using Kind = Statement::Kind;

    void skipBlanksAndComment()
    {
        m_cursor.skipBlanks();
        if (m_cursor.accept(u"#"))
            m_cursor.takeLine(false);
    }

    void skipLines()
    {
        for (skipBlanksAndComment(); m_cursor.accept(u"\n"); skipBlanksAndComment()) {
            for (const auto &document : std::exchange(m_pendingDocuments, {}))
                read(*document);
        }
    }

    void read(HereDocument &document)
    {
        const qsizetype start = m_cursor.end();
        QString text;
        for (;; m_cursor.takeVerbatim()) {
            QString line = m_cursor.takeLine(!document.isQuoted);
            while (document.stripsTabs && line.startsWith(u'\t'))
                line.remove(0, 1);
            if (line == document.delimiter || m_cursor.hasFailed())
                break;
            // Within a substitution, bash also takes "EOF)" for the end.
            if (m_isInSubstitution && line.startsWith(document.delimiter) && line.contains(u')'))
                m_cursor.fail();
            text += line + u'\n';
        }
        m_cursor.acceptVerbatim(u'\n');
        if (document.isQuoted)
            return;
        StatementParser body(text, start, m_depth + 1);
        document.isCertain = WordParser(body.m_cursor, body, document.substitutions).hereDocument();
        if (body.m_cursor.hasFailed())
            m_cursor.fail();
    }

    bool endsList() const
    {
        static constexpr std::array<QStringView, 10> closers{u"then", u"elif", u"else", u"fi", u"do",
                                                             u"done", u"esac", u"}",    u"in", u"]]"};
        return m_cursor.atEnd() || m_cursor.peek() == u')' || m_cursor.peek() == u';'
            || std::ranges::any_of(closers,
                                   [this](QStringView word) { return m_cursor.startsWithWord(word); });
    }

    void list(Statements &statements)
    {
        for (skipLines(); !endsList(); skipLines()) {
            Statement &statement = statements.emplace_back(andOr());
            skipBlanksAndComment();
            statement.isInBackground = m_cursor.accept(u"&");
            if (statement.isInBackground || m_cursor.peek() == u'\n')
                continue;
            if (m_cursor.startsWith(u";;") || m_cursor.startsWith(u";&") || !m_cursor.accept(u";"))
                return;
        }
    }

    /// Parses a list that must not be empty.
    void body(Statement &statement)
    {
        const std::size_t known = statement.inner.size();
        list(statement.inner);
        if (statement.inner.size() == known)
            m_cursor.fail();
    }

    void expectWord(QStringView word)
    {
        if (!m_cursor.acceptWord(word))
            m_cursor.fail();
    }

    static Statement joined(Kind kind, Statement left, Statement right)
    {
        Statement pair{kind};
        pair.inner.push_back(std::move(left));
        pair.inner.push_back(std::move(right));
        return pair;
    }

    void descend()
    {
        if (++m_depth > maxTreeDepth)
            m_cursor.fail();
    }

    Statement andOr()
    {
        const QScopedValueRollback depth(m_depth);
        Statement statement = pipeline();
        for (m_cursor.skipBlanks(); m_cursor.startsWith(u"&&") || m_cursor.startsWith(u"||");
             m_cursor.skipBlanks()) {
            const Kind kind = m_cursor.take() == u'&' ? Kind::And : Kind::Or;
            m_cursor.take();
            skipLines();
            descend();
            statement = joined(kind, std::move(statement), pipeline());
        }
        return statement;
    }

    Statement pipeline()
    {
        const QScopedValueRollback depth(m_depth);
        descend();
        m_cursor.skipBlanks();
        const qsizetype start = m_cursor.position();
        // With the option extglob, "!(" begins a pattern.
        if (!m_cursor.startsWith(u"!(") && m_cursor.acceptWord(u"!")) {
            Statement negated = pipeline();
            negated.isNegated = true;
            return negated;
        }
        if (m_cursor.acceptWord(u"time")) {
            for (const QStringView option : {u"-p", u"--"}) {
                m_cursor.skipBlanks();
                m_cursor.acceptWord(option);
            }
            Statement timed{.kind = Kind::Group, .start = start};
            timed.inner.push_back(pipeline());
            timed.source = m_cursor.textFrom(start);
            return timed;
        }
        Statement statement = command();
        for (m_cursor.skipBlanks();
             !m_cursor.startsWith(u"||") && (m_cursor.accept(u"|&") || m_cursor.accept(u"|"));
             m_cursor.skipBlanks()) {
            skipLines();
            descend();
            statement = joined(Kind::Pipe, std::move(statement), command());
        }
        return statement;
    }

    Statement command()
    {
        m_cursor.skipBlanks();
        Statement statement{.kind = Kind::Other, .start = m_cursor.position()};
        if (endsList() || m_cursor.startsWithWord(u"!"))
            m_cursor.fail();
        if (m_cursor.acceptWord(u"function")) {
            m_cursor.skipBlanks();
            requiredWord(statement.inner, false);
            functionBody(statement);
        } else if (m_cursor.acceptWord(u"coproc")) {
            descend();
            statement.inner.push_back(command());
        } else if (compound(statement)) {
            hasWordAfterRedirections(statement);
        } else {
            call(statement);
        }
        statement.source = m_cursor.textFrom(statement.start);
        return statement;
    }

    /// Returns false if no compound command begins at the cursor.
    bool compound(Statement &statement)
    {
        if (m_cursor.accept(u"((")) {
            arithmetic(statement);
        } else if (m_cursor.accept(u"(")) {
            statement.kind = Kind::Subshell;
            body(statement);
            m_cursor.expect(u")");
        } else if (m_cursor.acceptWord(u"{")) {
            statement.kind = Kind::Group;
            body(statement);
            expectWord(u"}");
        } else if (m_cursor.acceptWord(u"if")) {
            ifClause(statement);
        } else if (m_cursor.acceptWord(u"while") || m_cursor.acceptWord(u"until")) {
            body(statement);
            loopBody(statement);
        } else if (m_cursor.acceptWord(u"for") || m_cursor.acceptWord(u"select")) {
            forClause(statement);
        } else if (m_cursor.acceptWord(u"case")) {
            caseClause(statement);
        } else if (m_cursor.acceptWord(u"[[")) {
            testClause(statement);
        } else {
            return false;
        }
        return true;
    }

    void arithmetic(Statement &statement)
    {
        WordParser(m_cursor, *this, statement.inner).arithmetic(u'(', u')');
        m_cursor.expect(u")");
    }

    void ifClause(Statement &statement)
    {
        statement.kind = Kind::Group;
        do {
            body(statement);
            expectWord(u"then");
            body(statement);
        } while (m_cursor.acceptWord(u"elif"));
        if (m_cursor.acceptWord(u"else"))
            body(statement);
        expectWord(u"fi");
    }

    void loopBody(Statement &statement)
    {
        const bool hasBraces = m_cursor.acceptWord(u"{");
        if (!hasBraces)
            expectWord(u"do");
        body(statement);
        expectWord(hasBraces ? u"}" : u"done");
    }

    void forClause(Statement &statement)
    {
        m_cursor.skipBlanks();
        if (m_cursor.accept(u"((")) {
            arithmetic(statement);
        } else {
            requiredWord(statement.inner);
            skipLines();
            if (m_cursor.acceptWord(u"in")) {
                while (hasWord())
                    requiredWord(statement.inner);
            }
        }
        m_cursor.skipBlanks();
        m_cursor.accept(u";");
        skipLines();
        loopBody(statement);
    }

    void caseClause(Statement &statement)
    {
        requiredWord(statement.inner);
        skipLines();
        expectWord(u"in");
        for (skipLines(); !m_cursor.atEnd() && !m_cursor.startsWithWord(u"esac"); skipLines()) {
            m_cursor.accept(u"(");
            do {
                requiredWord(statement.inner);
                m_cursor.skipBlanks();
            } while (m_cursor.accept(u"|"));
            m_cursor.expect(u")");
            list(statement.inner);
            if (!m_cursor.accept(u";;&") && !m_cursor.accept(u";;") && !m_cursor.accept(u";&"))
                break;
        }
        expectWord(u"esac");
    }

    /// Within the parentheses of a regular expression, "]]" and "#" are plain text. They are rejected there.
    void testClause(Statement &statement)
    {
        statement.kind = Kind::Test;
        int level = 0;
        for (m_cursor.skipBlanks(); !m_cursor.startsWithWord(u"]]") && !m_cursor.hasFailed();
             m_cursor.skipBlanks()) {
            const QChar next = m_cursor.peek();
            level += next == u'(' ? 1 : next == u')' ? -1 : 0;
            if (next == u'#' || next == u';' || (next == u'\n' && !m_pendingDocuments.empty()))
                m_cursor.fail();
            else if (WordParser::startsWord(m_cursor))
                requiredWord(statement.inner);
            else
                m_cursor.take();
        }
        if (level != 0 || m_cursor.end() == m_cursor.position())
            m_cursor.fail();
        expectWord(u"]]");
    }

    void functionBody(Statement &statement)
    {
        statement.kind = Kind::Other;
        m_cursor.skipBlanks();
        if (m_cursor.accept(u"(")) {
            m_cursor.skipBlanks();
            m_cursor.expect(u")");
        }
        skipLines();
        descend();
        if (statement.inner.emplace_back(command()).kind == Kind::Call)
            m_cursor.fail();
    }

    void call(Statement &statement)
    {
        static const QStringList declarations{u"declare"_s,  u"export"_s,  u"local"_s,
                                              u"readonly"_s, u"typeset"_s, u"let"_s};
        statement.kind = Kind::Call;
        while (hasWordAfterRedirections(statement)) {
            const bool isFirst = statement.words.isEmpty() && statement.kind == Kind::Call;
            if ((isFirst || statement.kind == Kind::Other) && assignment(statement, isFirst))
                continue;
            const ShellWord word = requiredWord(statement.inner, !isFirst);
            if (isFirst && statement.assignments.isEmpty() && declarations.contains(word.text))
                statement.kind = Kind::Other;
            else if (statement.kind == Kind::Call)
                statement.words.append(word);
        }
        if (m_cursor.end() <= statement.start)
            m_cursor.fail();
        if (m_cursor.peek() != u'(')
            return;
        if (statement.words.size() != 1 || !statement.assignments.isEmpty()
            || !statement.redirections.isEmpty())
            m_cursor.fail();
        statement.words.clear();
        functionBody(statement);
    }

    /// Returns false if no assignment begins at the cursor. An argument of `declare` is not `isPrefix`.
    bool assignment(Statement &statement, bool isPrefix)
    {
        const ShellCursor before = m_cursor;
        const QString name = m_cursor.takeName();
        const bool isName = !name.isEmpty() && !name.front().isDigit();
        // Before the program's name, a subscript may even hold spaces and semicolons.
        const bool hasSubscript = isName && isPrefix && m_cursor.accept(u"[");
        if (hasSubscript)
            WordParser(m_cursor, *this, statement.inner).arithmetic(u'[', u']');
        if (!isName || (!m_cursor.accept(u"=") && !m_cursor.accept(u"+="))) {
            m_cursor = before;
            if (hasSubscript)
                m_cursor.fail();
            return false;
        }
        const bool isArray = m_cursor.accept(u"(");
        if (isArray)
            arrayElements(statement.inner);
        const bool isCertain = WordParser(m_cursor, *this, statement.inner).word().certain;
        if (isPrefix)
            statement.assignments.append({.text = m_cursor.textFrom(before.position()),
                                          .certain = isCertain && !isArray && !hasSubscript});
        return true;
    }

    void arrayElements(Statements &substitutions)
    {
        for (skipLines(); !m_cursor.accept(u")") && !m_cursor.hasFailed(); skipLines()) {
            if (m_cursor.accept(u"[")) {
                WordParser(m_cursor, *this, substitutions).arithmetic(u'[', u']');
                WordParser(m_cursor, *this, substitutions).word();
            } else {
                requiredWord(substitutions);
            }
        }
    }

    bool hasWordAfterRedirections(Statement &statement)
    {
        while (redirection(statement))
            continue;
        return hasWord();
    }

    bool hasWord()
    {
        m_cursor.skipBlanks();
        return WordParser::startsWord(m_cursor) && m_cursor.peek() != u'#';
    }

    ShellWord requiredWord(Statements &substitutions, bool mayHavePatterns = true)
    {
        if (!hasWord())
            m_cursor.fail();
        return WordParser(m_cursor, *this, substitutions).word(mayHavePatterns);
    }

    /// Returns false if no redirection begins at the cursor.
    bool redirection(Statement &statement)
    {
        static constexpr std::array<QStringView, 12> operations{u"<<<", u"<<-", u"<<", u"<>", u"<&",  u"<",
                                                                u">>",  u">|",  u">&", u">",  u"&>>", u"&>"};
        m_cursor.skipBlanks();
        ShellCursor ahead = m_cursor;
        const bool setsVariable = ahead.accept(u"{");
        const QString descriptor = ahead.takeName();
        const bool isValid = setsVariable
            ? !descriptor.isEmpty() && ahead.accept(u"}")
            : std::ranges::all_of(descriptor, [](QChar each) { return each.isDigit(); });
        if (!isValid || WordParser::startsWord(ahead) || (!descriptor.isEmpty() && ahead.peek() == u'&'))
            return false;
        const auto *operation =
            std::ranges::find_if(operations, [&ahead](QStringView each) { return ahead.accept(each); });
        if (operation == operations.end())
            return false;
        // bash takes a number that is too large for a descriptor as an argument.
        m_cursor = ahead;
        if (!setsVariable && descriptor.size() > 4)
            m_cursor.fail();
        statement.redirections.append(redirectionAfter(operation->toString(), statement.inRedirections));
        statement.redirections.last().setsVariable = setsVariable;
        return true;
    }

    Redirection redirectionAfter(const QString &operation, Statements &substitutions)
    {
        m_cursor.skipBlanks();
        // After ">&-", the next word begins even without a space.
        if (operation.endsWith(u'&') && m_cursor.accept(u"-"))
            return {operation, {u"-"_s, u"-"_s, true}};
        const qsizetype start = m_cursor.position();
        Redirection found{operation, requiredWord(substitutions)};
        const QString written = m_cursor.textFrom(start).remove(u"\\\n"_s);
        const auto hasAny = [&written](QStringView characters) {
            return std::ranges::any_of(characters, [&written](QChar each) { return written.contains(each); });
        };
        // bash expands the word after ">&" twice.
        if (operation == u">&" && hasAny(u"'\\") && hasAny(u"$`("))
            m_cursor.fail();
        if (operation == u"<<" || operation == u"<<-") {
            if (!found.target.certain || hasAny(u"$\n"))
                m_cursor.fail();
            found.document = m_pendingDocuments.emplace_back(std::make_shared<HereDocument>(
                HereDocument{found.target.text, hasAny(u"'\"\\"), operation == u"<<-"}));
        }
        return found;
    }

    ShellCursor m_cursor;
    int m_depth;
    bool m_isInSubstitution = false;
    /// The here-documents whose text begins after the next line break.
    std::vector<std::shared_ptr<HereDocument>> m_pendingDocuments;
};

} // namespace

std::optional<Statements> parseShell(const QString &line)
{
    // A carriage return is part of a word for bash, but looks like white space to the user who approves it.
    if (line.contains(u'\r') || line.contains(QChar::Null))
        return std::nullopt;
    return StatementParser(line, 0, 0).parse();
}

} // namespace systole
