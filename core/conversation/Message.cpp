#include "core/conversation/Message.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {

QString Message::text() const
{
    QStringList parts;
    for (const Block &block : blocks) {
        if (const auto *part = block.as<Text>(); part && !isBlank(part->text))
            parts.append(part->text);
    }
    return parts.join(u"\n\n");
}

QList<ToolCall> Message::toolCalls() const
{
    QList<ToolCall> calls;
    for (const Block &block : blocks) {
        if (const auto *call = block.as<ToolCall>())
            calls.append(*call);
    }
    return calls;
}

const ToolResult *Message::result() const
{
    return blocks.isEmpty() ? nullptr : blocks.first().as<ToolResult>();
}

bool Message::hasImages() const
{
    return std::ranges::any_of(blocks, &Block::as<Image>) || (result() && !result()->images.isEmpty());
}

QString inputText(const QJsonObject &input)
{
    QStringList texts;
    for (const QJsonValue value : input)
        texts.append(value.toString());
    return texts.join(u'\n');
}

QString escapeTags(QString text)
{
    return text.replace(u"systole-note>"_s, u"systole-note >"_s);
}

Message hookNote(const QString &text)
{
    return noteToModel(u"From one of the user's hooks:\n"_s + text);
}

Message noteToModel(const QString &text, const QString &topic)
{
    return {.author = Author::Systole,
            .blocks = {{Text{u"<systole-note>\n%1\n</systole-note>"_s.arg(text)}}},
            .topic = topic};
}

} // namespace systole
