#pragma once

#include "core/base/Async.h"
#include "core/protocol/ModelError.h"
#include "core/protocol/Provider.h"

namespace systole {

/// Supplies API keys to a model client. It is safe to use from any thread.
class KeyStore
{
public:
    virtual ~KeyStore() = default;

    /// Looks up the provider's key and yields true if one exists. The future is usually finished already.
    virtual QFuture<bool> find(const Provider &provider) = 0;
    /// Returns the provider's key, which may be empty. Clients call this for each request, so that a new key
    /// applies at once.
    virtual ApiKey keyFor(const Provider &provider) const = 0;
    /// Looks up the key again and yields true if the key has changed.
    virtual QFuture<bool> reread(const Provider &provider) = 0;
    /// Returns why the provider's key helper, or the renewal of its sign-in, gave no key, or an empty string.
    virtual QString helperFailure(const Provider &) const { return {}; }
    /// Returns the error for a provider that needs a key, and for which find() has found none.
    ModelError missingKeyError(const Provider &provider) const
    {
        const QString failure = helperFailure(provider);
        if (provider.usesPlan())
            return {ModelError::Kind::SignedOut, failure};
        return {ModelError::Kind::NoKey, failure.isEmpty() ? provider.title : failure};
    }
};

/// A KeyStore with one fixed key, used to test a key that is not stored yet.
class SingleKey final : public KeyStore
{
public:
    explicit SingleKey(const QString &text, ApiKey::Form form = ApiKey::Form::Usual)
        : m_key{text, form}
    {
    }

    QFuture<bool> find(const Provider &) override { return readyFuture(!m_key.text.isEmpty()); }
    ApiKey keyFor(const Provider &) const override { return m_key; }
    QFuture<bool> reread(const Provider &) override { return readyFuture(false); }

private:
    ApiKey m_key;
};

} // namespace systole
