#pragma once

#include <QString>

namespace systole {

/// The provider that is used when none is named.
inline constexpr QLatin1StringView defaultProvider("anthropic");

/// Identifies a model by provider and id, because two servers may use the same id.
struct ModelName {
    QString provider;
    QString id;
    bool operator==(const ModelName &) const = default;
};

} // namespace systole
