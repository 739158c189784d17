#pragma once

#include <QList>
#include <QString>

#include <functional>
#include <stop_token>

namespace systole {

struct TextPosition {
    qint64 row = 0;
    qsizetype offset = 0;

    auto operator<=>(const TextPosition &) const = default;
};

/// The text from `start` up to, but not including, `end`.
struct TextExtent {
    TextPosition start;
    TextPosition end;

    bool operator==(const TextExtent &) const = default;
};

struct TextRow {
    QString text;
    bool continues = false; ///< True if the line goes on in the next row.
};

/// A line that has been put together from its rows.
struct JoinedLine {
    QString text;
    qint64 firstRow = 0;
    QList<qsizetype> rowStarts; ///< The offset in `text` of each row.

    TextPosition positionOf(qsizetype offset) const;
    TextExtent extentOf(qsizetype start, qsizetype length) const
    {
        return {positionOf(start), positionOf(start + length)};
    }
    qint64 endRow() const { return firstRow + rowStarts.size(); }
};

/// A snapshot of the rows of a terminal, a file or a log. A copy is cheap, and can be used on another thread.
struct TextRows {
    static constexpr qsizetype maxMatches = 10'000;

    qint64 first = 0;
    qint64 end = 0;
    std::function<TextRow(qint64 row)> at; ///< Call this only for rows from `first` up to `end`.

    bool contains(qint64 row) const { return row >= first && row < end; }
    /// Returns the line that begins at `row`, or its first `maxRows` rows.
    JoinedLine lineFrom(qint64 row, qsizetype maxRows = std::numeric_limits<qsizetype>::max()) const;
    /// Returns the part of a line that lies within a few rows of `row`.
    JoinedLine lineAround(qint64 row) const;
    QString textOf(const TextExtent &extent) const;
    /// Returns the first `maxMatches` matches of `phrase`, in any case.
    QList<TextExtent> find(const QString &phrase, const std::stop_token &stop) const;
};

} // namespace systole
