#pragma once

#include <QRegularExpression>

namespace systole {

/// A pattern for relative paths in the style of .gitignore: `*`, `?`, `[a-z]` and `**`, plus `{a,b}`.
class GlobPattern
{
public:
    explicit GlobPattern(QStringView pattern);

    bool isValid() const { return m_expression.isValid(); }
    bool matches(const QString &path) const { return m_expression.match(path).hasMatch(); }

    /// `text` as a pattern that matches only itself.
    static QString escape(QStringView text);

    /// The path that every match is or lies in: the segments before the first that has a wildcard.
    static QString fixedStart(QStringView pattern);

    /// Where the first wildcard is, or the pattern's length.
    static qsizetype literalLength(QStringView pattern);

private:
    QRegularExpression m_expression;
};

} // namespace systole
