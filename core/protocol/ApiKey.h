#pragma once

#include <QString>

namespace systole {

/// A secret that a provider asks for, and the way to send it.
struct ApiKey {
    enum class Form {
        Usual, ///< The key goes in the header that the provider's API uses.
        Bearer, ///< The key is a gateway's token, and goes in the Authorization header.
        Either ///< The key came from a helper, which does not say which of the two it is.
    };

    QString text;
    Form form = Form::Usual;

    bool operator==(const ApiKey &) const = default;
};

} // namespace systole
