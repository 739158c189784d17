#include "core/model/OpenAiWire.h"

#include "core/base/Json.h"
#include "core/base/Text.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {

bool isGemini(const QString &modelId)
{
    return modelId.section(u'/', -1).startsWith(u"gemini");
}

QString dataUrl(const Image &image)
{
    return u"data:%1;base64,%2"_s.arg(image.mediaType, QLatin1StringView(image.data.toBase64()));
}

QString resultText(const ToolResult &result)
{
    return (result.isError ? u"Error: "_s : QString())
        + (isBlank(result.text) ? u"(no output)"_s : result.text);
}

ToolCall parseCall(const QString &id, const QString &name, const QString &arguments)
{
    const QJsonDocument input = QJsonDocument::fromJson(withoutLoneSurrogates(arguments.toUtf8()));
    return {id, name, input.object(), !input.isObject() && !isBlank(arguments)};
}

Usage usageOf(qint64 input, qint64 cached, qint64 written, qint64 output)
{
    return {.uncachedInput = std::max<qint64>(0, input - cached - written),
            .cacheRead = cached,
            .shortCacheWrite = written,
            .output = output};
}

} // namespace systole
