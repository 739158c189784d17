#include "core/web/PageText.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <libxml/HTMLparser.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString fromXml(const xmlChar *text)
{
    return QString::fromUtf8(reinterpret_cast<const char *>(text));
}

std::optional<QString> attributeOf(const xmlNode *node, QStringView name)
{
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        if (fromXml(attribute->name) == name)
            return attribute->children ? fromXml(attribute->children->content) : QString();
    }
    return std::nullopt;
}

constexpr int maxDepth = 255; ///< The HTML parser's depth limit, which also bounds the recursion.

class Writer
{
public:
    explicit Writer(const QUrl &base)
        : m_base(base)
    {
    }

    void writeAll(const xmlNode *first)
    {
        wasCut |= ++m_depth > maxDepth;
        for (const xmlNode *node = first; node; node = node->next) {
            if (node->type == XML_TEXT_NODE)
                writeWords(fromXml(node->content));
            else if (node->type == XML_ELEMENT_NODE)
                writeElement(node, fromXml(node->name));
        }
        --m_depth;
    }

    QString text;
    bool wasCut = false;

private:
    void writeElement(const xmlNode *node, const QString &tag)
    {
        static const QStringList unseen = u"script style template svg noscript iframe select"_s.split(u' ');
        static const QStringList paragraphs = u"p title blockquote table figure hr"_s.split(u' ');
        static const QStringList lines =
            u"div br tr ul ol dt dd section article header footer nav main aside summary"_s.split(u' ');
        const int level = tag.size() == 2 && tag.startsWith(u'h') ? tag.back().digitValue() : 0;
        if (unseen.contains(tag) || attributeOf(node, u"hidden"))
            return;
        if (tag == u"base")
            m_base = m_base.resolved(QUrl(attributeOf(node, u"href").value_or(QString())));
        else if (tag == u"pre" && !m_inCode)
            writeCode(node);
        else if (level > 0)
            writeBlock(node, 2, QString(level, u'#') + u' ');
        else if (tag == u"li")
            writeBlock(node, 1, u"- "_s);
        else if (paragraphs.contains(tag) || lines.contains(tag))
            writeBlock(node, lines.contains(tag) ? 1 : 2, {});
        else
            writeInline(node, tag);
    }

    void writeBlock(const xmlNode *node, int breaks, const QString &mark)
    {
        endLine(breaks);
        text += mark;
        m_markEnd = mark.isEmpty() ? m_markEnd : text.size();
        writeAll(node->children);
        m_markEnd = -1;
        endLine(breaks);
    }

    void writeCode(const xmlNode *node)
    {
        endLine(2);
        text += u"```\n";
        m_inCode = true;
        writeAll(node->children);
        m_inCode = false;
        endLine(1);
        text += u"```\n\n";
    }

    void writeInline(const xmlNode *node, const QString &tag)
    {
        const QString target = tag == u"a" ? attributeOf(node, u"href").value_or(QString()) : QString();
        const QUrl link =
            target.isEmpty() || target.startsWith(u'#') ? QUrl() : m_base.resolved(QUrl(target));
        const auto [before, after] = m_inCode   ? std::pair(QString(), QString())
            : link.scheme().startsWith(u"http") ? std::pair(u"["_s, u"](%1)"_s.arg(link.toString().left(500)))
            : tag == u"code"                    ? std::pair(u"`"_s, u"`"_s)
            : tag == u"td" || tag == u"th"      ? std::pair(QString(), u" | "_s)
                                                : std::pair(QString(), QString());
        text += before;
        if (tag == u"img")
            writeWords(attributeOf(node, u"alt").value_or(QString()));
        writeAll(node->children);
        text += after;
    }

    void writeWords(const QString &words)
    {
        static const QRegularExpression space(uR"(\s+)"_s);
        const QString plain = m_inCode ? words : QString(words).replace(space, u" "_s);
        const bool hasSpace =
            !m_inCode && plain.startsWith(u' ') && (text.isEmpty() || text.back().isSpace());
        text += QStringView(plain).sliced(hasSpace ? 1 : 0);
    }

    void endLine(int breaks)
    {
        if (text.isEmpty() || text.size() == m_markEnd)
            return;
        while (text.endsWith(u' '))
            text.chop(1);
        while (!text.endsWith(QString(breaks, u'\n')))
            text += u'\n';
    }

    QUrl m_base;
    int m_depth = 0;
    bool m_inCode = false;
    /// The position after the last list or heading marker, which keeps the first paragraph on the marker's
    /// line.
    qsizetype m_markEnd = -1;
};

QString htmlAsText(const QByteArray &utf8, const QUrl &base)
{
    [[maybe_unused]] static const bool isReady = (xmlInitParser(), true);
    constexpr int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET
        | HTML_PARSE_IGNORE_ENC;
    const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
        htmlReadMemory(utf8.constData(), int(utf8.size()), nullptr, "UTF-8", options), xmlFreeDoc);
    Writer writer(base);
    writer.writeAll(document ? document->children : nullptr);
    return writer.text.trimmed()
        + (writer.wasCut ? u"\n[The rest is nested too deeply to be read.]"_s : QString());
}

} // namespace

Result<QString> pageText(const QByteArray &bytes, const QString &contentType, const QUrl &url)
{
    static const QRegularExpression charset(uR"(charset="?([\w-]+))"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    const QString type = contentType.section(u';', 0, 0).trimmed().toLower();
    const bool isHtml = type == u"text/html" || type == u"application/xhtml+xml";
    if ((!isHtml && bytes.contains('\0')) || type == u"application/pdf")
        return fail(ErrorKind::NotText,
                    u"It is no text (%1). Download it with a command if you need it."_s.arg(type));

    const QByteArray named = charset.match(contentType).captured(1).toLatin1();
    QStringDecoder decoder = !named.isEmpty() ? QStringDecoder(named.constData())
        : isHtml                              ? QStringDecoder::decoderForHtml(bytes)
                                              : QStringDecoder(QStringDecoder::Utf8);
    if (!decoder.isValid())
        return fail(ErrorKind::NotText, u"It is in an encoding that is not known."_s);
    const QString text = decoder.decode(bytes);
    return isHtml ? htmlAsText(text.toUtf8(), url) : text;
}

} // namespace systole
