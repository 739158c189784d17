#pragma once

#include "ui/textview/TextRows.h"

namespace systole {

/// Holds a text of any size in UTF-8, in small pages. Only the page that is being read has an index of its
/// rows, so that a log of many short lines takes little more memory than its bytes. A very long line has
/// several rows.
class PagedText
{
public:
    struct Row {
        QByteArrayView bytes;
        qint64 line = 0; ///< Starts at 0.
        bool startsLine = true;
        bool continues = false;
    };

    /// Adds `bytes` at the end. This takes time for each line, so build a large text on another thread.
    void append(const QByteArray &bytes);

    qint64 rowCount() const { return m_end.row; }
    qint64 lineCount() const { return m_end.line + (m_end.startsLine ? 0 : 1); }
    /// Returns the length in bytes of the longest row.
    qsizetype longestRow() const { return m_longestRow; }

    /// The result is valid for as long as this object is.
    Row row(qint64 index) const;
    /// Returns the first row of `line`, or the last row if there is no such line.
    qint64 rowOfLine(qint64 line) const;
    TextRows rows() const;

private:
    struct Start {
        qint64 row = 0;
        qint64 line = 0;
        bool startsLine = true;
    };
    struct Page {
        QByteArray bytes;
        Start start;
    };

    static QList<Row> rowsOf(const Page &page);

    QList<Page> m_pages;
    Start m_end;
    qsizetype m_longestRow = 0;
    mutable qsizetype m_indexedPage = -1;
    mutable QList<Row> m_index;
};

} // namespace systole
