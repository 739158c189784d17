#pragma once

#include <QList>
#include <QUrl>

#include <optional>

namespace systole {

/// As an answer names it: the file may not exist.
struct FilePlace {
    QString path;
    int line = 1;
    bool operator==(const FilePlace &) const = default;
};

struct TextStyle {
    bool bold = false;
    bool italic = false;
    bool code = false;
    bool struck = false;
    QUrl link; ///< Only ever http or https.
    std::optional<FilePlace> place;

    bool isLink() const { return !link.isEmpty() || place; }
    bool operator==(const TextStyle &) const = default;
};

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

/// A leaf of a Markdown document, with what it needs to know of the lists and quotes around it.
struct MarkdownBlock {
    enum class Kind { Paragraph, Heading, Code, Table, Rule };

    Kind kind = Kind::Paragraph;
    StyledText content;
    int headingLevel = 0;
    QString language;
    QList<QList<StyledText>> cells; ///< The first row is the header.
    QList<Qt::Alignment> alignments;

    int listDepth = 0;
    int quoteDepth = 0;
    QString marker; ///< The bullet or number, on an item's first block.
    bool tight = false; ///< It follows the block before it closely.

    bool operator==(const MarkdownBlock &) const = default;
};

/// GitHub's Markdown, except that HTML is plain text and an image is a link.
QList<MarkdownBlock> parseMarkdown(const QString &source);

/// Parses a text that grows, without going back to the blocks that more text can no longer change.
class MarkdownStream
{
public:
    /// Returns the index of the first block that may have changed.
    qsizetype append(const QString &text);

    /// Parses the whole again, since a late link definition changes earlier blocks.
    void finish();

    const QList<MarkdownBlock> &blocks() const { return m_blocks; }

private:
    QString m_source;
    bool m_cameWhole = false;
    qsizetype m_settledLength = 0;
    qsizetype m_settledBlocks = 0;
    QList<MarkdownBlock> m_blocks;
};

} // namespace systole
