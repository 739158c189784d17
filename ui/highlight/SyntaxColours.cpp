#include "ui/highlight/SyntaxColours.h"

#include <QTextBlock>

namespace systole {

namespace {

ColourRole tokenOf(highlighting::Style style)
{
    constexpr std::array<ColourRole, 6> tokens{&Theme::keyword, &Theme::function, &Theme::string,
                                               &Theme::number,  &Theme::type,     &Theme::faint};
    return tokens.at(std::to_underlying(style));
}

} // namespace

QList<QTextLayout::FormatRange> syntaxFormats(const highlighting::Colours &colours, qsizetype line,
                                              const TextRange &part, int offset)
{
    const auto spans = colours.lines.value(line);
    const auto endOf = [](const highlighting::Span &span) { return span.start + span.length; };
    QList<QTextLayout::FormatRange> ranges;
    for (auto span = std::ranges::upper_bound(spans, part.start, {}, endOf);
         span != spans.end() && span->start < part.start + part.length; ++span) {
        QTextCharFormat format;
        format.setForeground(colour(tokenOf(span->style)));
        const int start = std::max(0, span->start - part.start);
        ranges.append({offset + start, std::min(part.length, endOf(*span) - part.start) - start, format});
    }
    return ranges;
}

void applySyntaxColours(QTextDocument &document, const highlighting::Colours &colours)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        block.layout()->setFormats(syntaxFormats(colours, block.blockNumber(), {0, block.length()}));
    document.markContentsDirty(0, document.characterCount());
}

TextSpans syntaxSpans(const highlighting::Colours &colours, const QString &line)
{
    TextSpans spans;
    qsizetype done = 0;
    const auto addUpTo = [&](qsizetype end, ColourRole token) {
        if (end > done)
            spans.append({line.mid(done, end - done), codeFont(), token, 0});
        done = std::max(done, end);
    };
    for (const highlighting::Span &span : colours.lines.value(0)) {
        addUpTo(span.start, &Theme::text);
        addUpTo(span.start + span.length, tokenOf(span.style));
    }
    addUpTo(line.size(), &Theme::text);
    return spans;
}

} // namespace systole
