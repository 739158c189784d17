#pragma once

#include "core/base/StreamMessages.h"

#include <QString>
#include <QVector>

/// The messages between the window and the systole-highlighter process, which answers each Request with one
/// Colours, in order. This header must compile with both Qt 5 and Qt 6.
namespace systole::highlighting {

enum class Style : quint8 { Keyword, Function, String, Number, Type, Comment };

/// A styled range, measured in UTF-16 code units from the start of its line.
struct Span {
    qint32 start = 0;
    qint32 length = 0;
    Style style = Style::Keyword;
};

/// A text to highlight. The grammar is chosen by `fileName` or, if that is empty, by `language`.
struct Request {
    QString fileName;
    QString language;
    QString text;
};

/// The styled ranges of each line of a text. Empty if no grammar matches the request.
struct Colours {
    QString languageName;
    QVector<QVector<Span>> lines;
};

inline QDataStream &operator<<(QDataStream &stream, const Span &span)
{
    return stream << span.start << span.length << span.style;
}

inline QDataStream &operator>>(QDataStream &stream, Span &span)
{
    return stream >> span.start >> span.length >> span.style;
}

inline QDataStream &operator<<(QDataStream &stream, const Request &request)
{
    return stream << request.fileName << request.language << request.text;
}

inline QDataStream &operator>>(QDataStream &stream, Request &request)
{
    return stream >> request.fileName >> request.language >> request.text;
}

inline QDataStream &operator<<(QDataStream &stream, const Colours &colours)
{
    return stream << colours.languageName << colours.lines;
}

inline QDataStream &operator>>(QDataStream &stream, Colours &colours)
{
    return stream >> colours.languageName >> colours.lines;
}

} // namespace systole::highlighting
