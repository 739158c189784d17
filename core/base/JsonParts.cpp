#include "core/base/JsonParts.h"

#include <QByteArrayList>

namespace systole {
namespace {

qsizetype spaceAtStart(QByteArrayView text)
{
    return std::ranges::find_if(text, [](char byte) { return static_cast<uchar>(byte) > ' '; })
        - text.begin();
}

/// `colon` is the index of the colon after the key, or -1 for an array item.
JsonPart partOf(QByteArrayView text, qsizetype colon)
{
    const qsizetype start = spaceAtStart(text);
    const qsizetype value = colon + 1 + spaceAtStart(text.sliced(colon + 1));
    const qsizetype end = start + text.trimmed().size();
    return {text.first(start).toByteArray(), text.first(value).sliced(start).toByteArray(),
            text.first(end).sliced(value).toByteArray(), text.sliced(end).toByteArray()};
}

/// Returns the index of the quote that closes the string opened at `quote`.
qsizetype closingQuote(QByteArrayView json, qsizetype quote)
{
    for (++quote; json[quote] != '"'; ++quote)
        quote += json[quote] == '\\' ? 1 : 0;
    return quote;
}

} // namespace

QList<JsonPart> jsonParts(QByteArrayView json)
{
    const QByteArrayView inner = json.sliced(1).chopped(1);
    QList<JsonPart> parts;
    qsizetype start = 0;
    qsizetype colon = -1;
    int depth = 0;
    for (qsizetype at = 0; at < inner.size(); ++at) {
        const char byte = inner[at];
        if (byte == '"') {
            at = closingQuote(inner, at);
        } else if (byte == '{' || byte == '[') {
            ++depth;
        } else if (byte == '}' || byte == ']') {
            --depth;
        } else if (byte == ':' && depth == 0) {
            colon = at - start;
        } else if (byte == ',' && depth == 0) {
            parts.append(partOf(inner.first(at).sliced(start), std::exchange(colon, -1)));
            start = at + 1;
        }
    }
    if (!inner.trimmed().isEmpty())
        parts.append(partOf(inner.sliced(start), colon));
    return parts;
}

QByteArray joinedParts(const QList<JsonPart> &parts, QByteArrayView brackets)
{
    QByteArrayList texts;
    for (const JsonPart &part : parts)
        texts.append(part.lead + part.key + part.value + part.trail);
    return brackets.front() + texts.join(',') + brackets.back();
}

} // namespace systole
