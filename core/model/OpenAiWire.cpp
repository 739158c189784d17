#include "core/model/OpenAiWire.h"

#include "core/base/Json.h"
#include "core/base/Text.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {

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

RefusedOptions::RefusedOptions(const QList<Option> &options)
    : m_options(options)
{
}

bool RefusedOptions::has(const ModelInfo &model, const QString &option) const
{
    return m_refused.contains({model.provider.name, model.id, option});
}

bool RefusedOptions::learn(const ModelInfo &model, const ModelError &error)
{
    const auto refused = std::ranges::find_if(std::as_const(m_options), [&](const Option &option) {
        return !has(model, option.name)
            && error.detail.contains(
                QRegularExpression(option.sign, QRegularExpression::CaseInsensitiveOption));
    });
    if (error.kind != ModelError::Kind::InvalidRequest || refused == m_options.cend())
        return false;
    m_refused.insert({model.provider.name, model.id, refused->name});
    return true;
}

} // namespace systole
