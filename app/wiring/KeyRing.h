#pragma once

#include <QHash>
#include <QMutex>
#include <QUrl>

namespace systole {

/// The API keys of this run, in memory. Safe to use from any thread.
class KeyRing
{
public:
    /// `environmentKey` serves every server for which no key is entered in this run.
    explicit KeyRing(const QString &environmentKey)
        : m_environmentKey(environmentKey)
    {
    }

    QString keyFor(const QUrl &server) const
    {
        const QMutexLocker lock(&m_mutex);
        return m_keys.value(server, m_environmentKey);
    }

    void setKey(const QUrl &server, const QString &key)
    {
        const QMutexLocker lock(&m_mutex);
        m_keys.insert(server, key);
    }

private:
    const QString m_environmentKey;
    mutable QMutex m_mutex;
    QHash<QUrl, QString> m_keys;
};

} // namespace systole
