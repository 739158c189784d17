#include "core/model/RefusedOptions.h"

#include <QRegularExpression>

namespace systole {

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
                QRegularExpression(option.errorPattern, QRegularExpression::CaseInsensitiveOption));
    });
    if (error.kind != ModelError::Kind::InvalidRequest || refused == m_options.cend())
        return false;
    m_refused.insert({model.provider.name, model.id, refused->name});
    return true;
}

} // namespace systole
