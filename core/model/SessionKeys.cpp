#include "core/model/SessionKeys.h"

namespace systole {

void SessionKeys::lend(const Provider &provider, const ApiKey &key)
{
    const QMutexLocker lock(&m_mutex);
    m_lent.insert({provider.name, provider.origin()}, key);
}

QFuture<bool> SessionKeys::find(const Provider &provider)
{
    return lentKeyFor(provider) ? readyFuture(true) : m_own.find(provider);
}

ApiKey SessionKeys::keyFor(const Provider &provider) const
{
    const auto lent = lentKeyFor(provider);
    return lent ? *lent : m_own.keyFor(provider);
}

QFuture<bool> SessionKeys::reread(const Provider &provider)
{
    return lentKeyFor(provider) ? readyFuture(false) : m_own.reread(provider);
}

std::optional<ApiKey> SessionKeys::lentKeyFor(const Provider &provider) const
{
    const QMutexLocker lock(&m_mutex);
    const ApiKey key = m_lent.value({provider.name, provider.origin()});
    return key.text.isEmpty() ? std::nullopt : std::optional(key);
}

} // namespace systole
