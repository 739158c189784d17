#pragma once

#include "core/model/KeyStore.h"

#include <QHash>
#include <QMutex>

namespace systole {

/// The API keys of one session: the machine's own, and any that a window on another machine has lent to it.
class SessionKeys final : public KeyStore
{
public:
    explicit SessionKeys(KeyStore &own)
        : m_own(own)
    {
    }

    /// The key goes only to the provider of this name, and only while its address stays the same.
    void lend(const Provider &provider, const ApiKey &key);

    QFuture<bool> find(const Provider &provider) override;
    ApiKey keyFor(const Provider &provider) const override;
    QFuture<bool> reread(const Provider &provider) override;
    QString helperFailure(const Provider &provider) const override { return m_own.helperFailure(provider); }

private:
    std::optional<ApiKey> lentKeyFor(const Provider &provider) const;

    KeyStore &m_own;
    mutable QMutex m_mutex;
    QHash<std::pair<QString, QUrl>, ApiKey> m_lent; ///< By the provider's name and origin.
};

} // namespace systole
