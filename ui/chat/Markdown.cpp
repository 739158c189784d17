#include "ui/chat/Markdown.h"

#include "ui/chat/FileLinks.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>
#include <mutex>
#include <span>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxNesting = 24;

using Kind = MarkdownBlock::Kind;
using Node = cmark_node *;
using Document = std::unique_ptr<cmark_node, decltype([](Node node) { cmark_node_free(node); })>;

Document parseDocument(const QString &source)
{
    static std::once_flag registered;
    std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
    const std::unique_ptr<cmark_parser, decltype([](cmark_parser *parser) { cmark_parser_free(parser); })>
        parser(cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE));
    for (const char *extension : {"table", "strikethrough", "autolink", "tasklist"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
    const QByteArray bytes = source.toUtf8();
    cmark_parser_feed(parser.get(), bytes.constData(), bytes.size());
    return Document(cmark_parser_finish(parser.get()));
}

QList<Node> childrenOf(Node node)
{
    QList<Node> children;
    for (Node child = cmark_node_first_child(node); child; child = cmark_node_next(child))
        children.append(child);
    return children;
}

/// Compares the node's type by name, because cmark's extensions have no fixed type numbers.
bool isNamed(Node node, QByteArrayView name)
{
    return name == QByteArrayView(cmark_node_get_type_string(node));
}

QString literalOf(Node node)
{
    QString text = QString::fromUtf8(cmark_node_get_literal(node));
    return text.endsWith(u'\n') ? text.chopped(1) : text;
}

/// Returns all the text under `node`. This handles nodes that are nested too deeply for recursion.
QString flatTextOf(Node node)
{
    QString text;
    const std::unique_ptr<cmark_iter, decltype([](cmark_iter *iterator) { cmark_iter_free(iterator); })> walk(
        cmark_iter_new(node));
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE)
        text += literalOf(cmark_iter_get_node(walk.get()));
    return text;
}

void addText(StyledText &to, const QString &text, const TextStyle &style)
{
    if (style != TextStyle() && !text.isEmpty())
        to.spans.append({int(to.text.size()), int(text.size()), style});
    to.text += text;
}

void addInline(StyledText &to, Node node, TextStyle style, int depth)
{
    const cmark_node_type type = cmark_node_get_type(node);
    style.bold |= type == CMARK_NODE_STRONG;
    style.italic |= type == CMARK_NODE_EMPH;
    style.code |= type == CMARK_NODE_CODE;
    style.struck |= isNamed(node, "strikethrough");
    const QString target = QString::fromUtf8(cmark_node_get_url(node));
    if (const QUrl url(target); url.scheme() == u"http" || url.scheme() == u"https")
        style.link = url;
    else if (type == CMARK_NODE_LINK)
        style.place = placeInTarget(target);

    // Soft line breaks are kept, because the model breaks lines in a chat on purpose.
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
        to.text += u'\n';
    else if (depth > maxNesting)
        addText(to, flatTextOf(node), style);
    else if (!cmark_node_first_child(node))
        addText(to, target.isEmpty() ? literalOf(node) : target, style);
    else
        for (Node child : childrenOf(node))
            addInline(to, child, style, depth + 1);
}

StyledText inlinesOf(Node node)
{
    StyledText text;
    addInline(text, node, {}, 0);
    return text;
}

/// Flattens a cmark tree into a list of MarkdownBlocks.
class BlockCollector
{
public:
    explicit BlockCollector(QList<MarkdownBlock> &blocks)
        : m_blocks(blocks)
    {
    }

    void add(Node node)
    {
        const cmark_node_type type = cmark_node_get_type(node);
        if (m_listDepth + m_quoteDepth > maxNesting)
            addLeaf({.content = {flatTextOf(node)}});
        else if (type == CMARK_NODE_LIST)
            addList(node);
        else if (type == CMARK_NODE_BLOCK_QUOTE)
            addNested(node, m_quoteDepth);
        else if (type == CMARK_NODE_CODE_BLOCK)
            addLeaf({.kind = Kind::Code,
                     .content = {literalOf(node)},
                     .language = QString::fromUtf8(cmark_node_get_fence_info(node)).section(u' ', 0, 0)});
        else if (type == CMARK_NODE_HEADING)
            addLeaf({.kind = Kind::Heading,
                     .content = inlinesOf(node),
                     .headingLevel = cmark_node_get_heading_level(node)});
        else if (type == CMARK_NODE_THEMATIC_BREAK)
            addLeaf({.kind = Kind::Rule});
        else if (isNamed(node, "table"))
            addTable(node);
        else
            addLeaf({.content = inlinesOf(node)});
    }

private:
    void addNested(Node node, int &depth)
    {
        ++depth;
        for (Node child : childrenOf(node))
            add(child);
        if (!m_marker.isEmpty())
            addLeaf({});
        --depth;
    }

    void addList(Node list)
    {
        int number = cmark_node_get_list_start(list);
        for (Node item : childrenOf(list)) {
            m_tight = m_listDepth > 0 || cmark_node_previous(item);
            if (isNamed(item, "tasklist"))
                m_marker = cmark_gfm_extensions_get_tasklist_item_checked(item) ? u"☑"_s : u"☐"_s;
            else
                m_marker =
                    cmark_node_get_list_type(list) == CMARK_ORDERED_LIST ? u"%1."_s.arg(number++) : u"•"_s;
            addNested(item, m_listDepth);
        }
    }

    void addTable(Node table)
    {
        MarkdownBlock block{.kind = Kind::Table};
        const std::span<const uint8_t> alignments(cmark_gfm_extensions_get_table_alignments(table),
                                                  cmark_gfm_extensions_get_table_columns(table));
        for (const uint8_t alignment : alignments)
            block.alignments.append(alignment == 'r'       ? Qt::AlignRight
                                        : alignment == 'c' ? Qt::AlignHCenter
                                                           : Qt::AlignLeft);
        for (Node tableRow : childrenOf(table)) {
            QList<StyledText> &cells = block.cells.emplace_back();
            for (Node cell : childrenOf(tableRow))
                cells.append(inlinesOf(cell));
            cells.resize(block.alignments.size());
        }
        addLeaf(block);
    }

    void addLeaf(MarkdownBlock block)
    {
        block.listDepth = m_listDepth;
        block.quoteDepth = m_quoteDepth;
        block.marker = std::exchange(m_marker, {});
        block.tight = std::exchange(m_tight, false);
        m_blocks.append(block);
    }

    QList<MarkdownBlock> &m_blocks;
    int m_listDepth = 0;
    int m_quoteDepth = 0;
    QString m_marker;
    bool m_tight = false;
};

bool followsBlankLine(const QList<QStringView> &lines, qsizetype line)
{
    return line > 0 && line < lines.size() && lines[line - 1].trimmed().isEmpty();
}

} // namespace

QList<MarkdownBlock> parseMarkdown(const QString &source)
{
    QList<MarkdownBlock> blocks;
    const Document document = parseDocument(source);
    for (Node node : childrenOf(document.get()))
        BlockCollector(blocks).add(node);
    return blocks;
}

qsizetype MarkdownStream::append(const QString &text)
{
    m_arrivedInOnePiece = m_source.isEmpty();
    m_source += text;
    const qsizetype firstOpen = m_settledBlocks;
    const QString tail = m_source.sliced(m_settledLength);
    const QList<QStringView> lines = QStringView(tail).split(u'\n');
    const Document document = parseDocument(tail);

    m_blocks.resize(firstOpen);
    for (Node node : childrenOf(document.get())) {
        // A block is final once a later block has begun after a blank line and has a complete first line.
        const qsizetype line = cmark_node_get_start_line(node) - 1;
        if (followsBlankLine(lines, line) && line + 1 < lines.size() && !tail.contains(u'\r')) {
            m_settledBlocks = m_blocks.size();
            m_settledLength = m_source.size() - (tail.constEnd() - lines[line].begin());
        }
        BlockCollector(m_blocks).add(node);
    }
    return firstOpen;
}

void MarkdownStream::finish()
{
    if (!m_arrivedInOnePiece)
        m_blocks = parseMarkdown(m_source);
}

} // namespace systole
