#pragma once

#include <QString>

namespace systole {

/// The provider that holds where none is named.
inline constexpr QLatin1StringView defaultProvider("anthropic");

/// An id alone is not enough: two servers may use the same one.
struct ModelName {
    QString provider;
    QString id;
    bool operator==(const ModelName &) const = default;
};

} // namespace systole
