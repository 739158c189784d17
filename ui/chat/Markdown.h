#pragma once

#include <QList>
#include <QUrl>

#include <optional>

namespace systole {

/// A file and a line that an answer mentions. The file may not exist.
struct FilePlace {
    QString path;
    int line = 1;
    bool operator==(const FilePlace &) const = default;
};

/// The inline Markdown formatting of a range of text.
struct TextStyle {
    bool bold = false;
    bool italic = false;
    bool code = false;
    bool struck = false;
    QUrl link; ///< Empty, or an http or https URL.
    std::optional<FilePlace> place;

    bool isLink() const { return !link.isEmpty() || place; }
    bool operator==(const TextStyle &) const = default;
};

/// A text with its formatted ranges.
struct StyledText {
    struct Span {
        int start = 0;
        int length = 0;
        TextStyle style;
        bool operator==(const Span &) const = default;
    };

    QString text;
    QList<Span> spans;
    bool operator==(const StyledText &) const = default;
};

/// A leaf block of a Markdown document, with the nesting of the lists and quotes that enclose it.
struct MarkdownBlock {
    enum class Kind { Paragraph, Heading, Code, Table, Rule };

    Kind kind = Kind::Paragraph;
    StyledText content;
    int headingLevel = 0;
    QString language;
    QList<QList<StyledText>> cells; ///< The rows of a table. The first row is the header.
    QList<Qt::Alignment> alignments;

    int listDepth = 0;
    int quoteDepth = 0;
    QString marker; ///< The bullet or number. Only the first block of a list item has one.
    bool tight = false; ///< True if the gap above the block is small, as between list items.

    bool operator==(const MarkdownBlock &) const = default;
};

/// Parses GitHub Flavored Markdown, except that HTML is treated as plain text and an image as a link.
QList<MarkdownBlock> parseMarkdown(const QString &source);

/// Parses Markdown as it streams in, without parsing again the blocks that further text cannot change.
class MarkdownStream
{
public:
    /// Appends `text` and returns the index of the first block that may have changed.
    qsizetype append(const QString &text);

    /// Parses the whole text again, because a late link definition can change earlier blocks.
    void finish();

    const QList<MarkdownBlock> &blocks() const { return m_blocks; }

private:
    QString m_source;
    bool m_arrivedInOnePiece = false;
    qsizetype m_settledLength = 0;
    qsizetype m_settledBlocks = 0;
    QList<MarkdownBlock> m_blocks;
};

} // namespace systole
