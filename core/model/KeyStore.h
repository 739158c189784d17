#pragma once

#include "core/base/Async.h"
#include "core/protocol/Provider.h"

namespace systole {

/// Where a client gets its API keys. Safe to use from any thread.
class KeyStore
{
public:
    virtual ~KeyStore() = default;

    /// Whether there is a key. Only the first call for a provider takes time.
    virtual QFuture<bool> find(const Provider &provider) = 0;
    /// Asked for each request, so that a new key counts at once. Empty if there is none.
    virtual QString keyFor(const Provider &provider) const = 0;
    /// Looks the key up again, and tells whether it has changed.
    virtual QFuture<bool> reread(const Provider &provider) = 0;
};

/// For trying a key that is not stored yet.
class SingleKey final : public KeyStore
{
public:
    explicit SingleKey(const QString &key)
        : m_key(key)
    {
    }

    QFuture<bool> find(const Provider &) override { return readyFuture(!m_key.isEmpty()); }
    QString keyFor(const Provider &) const override { return m_key; }
    QFuture<bool> reread(const Provider &) override { return readyFuture(false); }

private:
    QString m_key;
};

} // namespace systole
