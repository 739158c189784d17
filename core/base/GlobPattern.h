#pragma once

#include <QRegularExpression>

namespace systole {

/// Matches relative paths against a .gitignore-style pattern: `*`, `?`, `[a-z]` and `**`, plus `{a,b}`.
class GlobPattern
{
public:
    explicit GlobPattern(QStringView pattern);

    bool isValid() const { return m_expression.isValid(); }
    bool matches(const QString &path) const { return m_expression.match(path).hasMatch(); }

    /// Returns a pattern that matches only `text`.
    static QString escape(QStringView text);

    /// Returns the segments of `pattern` before the first segment with a wildcard. Every match is that path
    /// or lies below it.
    static QString fixedStart(QStringView pattern);

    /// Returns the index of the first wildcard, or the length of `pattern` if there is no wildcard.
    static qsizetype literalLength(QStringView pattern);

private:
    QRegularExpression m_expression;
};

} // namespace systole
