#include "core/model/ThinkTags.h"

#include <QRegularExpression>

namespace systole {
namespace {

constexpr QStringView opening = u"<think>";
constexpr QStringView closing = u"</think>";

} // namespace

QList<ThinkTags::Piece> ThinkTags::feed(const QString &text)
{
    m_held += text;
    if (m_place == Place::Start) {
        const QStringView start = QStringView(m_held).trimmed();
        if (start.startsWith(opening)) {
            m_held.remove(0, m_held.indexOf(opening) + opening.size());
            m_place = Place::Inside;
        } else if (opening.startsWith(start)) {
            return {};
        } else {
            m_place = Place::After;
        }
    }
    if (m_place == Place::After)
        return {flush()};

    if (const qsizetype end = m_held.indexOf(closing); end >= 0) {
        const QString all = std::exchange(m_held, {});
        m_place = Place::After;
        return {{Delta::Kind::Thinking, all.first(end)},
                {Delta::Kind::Text, all.sliced(end + closing.size())}};
    }
    const qsizetype lastTag = m_held.lastIndexOf(u'<');
    if (lastTag < 0 || !closing.startsWith(QStringView(m_held).sliced(lastTag)))
        return {flush()};
    return {{Delta::Kind::Thinking, std::exchange(m_held, m_held.sliced(lastTag)).first(lastTag)}};
}

QList<Block> ThinkTags::withUnopenedThinking(QList<Block> blocks)
{
    static const QRegularExpression tag(QStringLiteral(R"((?m)^</think>\s*|</think>$\s*)"));
    const Text *first = blocks.isEmpty() || blocks.first().native ? nullptr : blocks.first().as<Text>();
    const QString text = first ? first->text : QString();
    const QRegularExpressionMatch match = tag.match(text);
    const QString thinking = text.left(match.capturedStart());
    const bool isInCodeBlock = thinking.count(u"```") % 2 == 1;
    if (!match.hasMatch() || thinking.contains(opening) || isInCodeBlock)
        return blocks;
    blocks.first() = {Text{text.sliced(match.capturedEnd())}};
    blocks.prepend({Thinking{thinking}});
    return blocks;
}

ThinkTags::Piece ThinkTags::flush()
{
    return {m_place == Place::Inside ? Delta::Kind::Thinking : Delta::Kind::Text, std::exchange(m_held, {})};
}

} // namespace systole
