#pragma once

#include "core/base/Result.h"
#include "core/model/KeyStore.h"
#include "core/protocol/KeySource.h"

#include <QHash>
#include <QMutex>

namespace systole {

/// The API keys of this run: those that were entered, then the environment's, then the keychain's. It lives
/// on the main thread, which alone may change them.
class KeyRing final : public QObject, public KeyStore
{
    Q_OBJECT

public:
    /// `environment` holds the keys by the names of their variables.
    explicit KeyRing(const QHash<QString, QString> &environment);

    QFuture<bool> find(const Provider &provider) override;
    QString keyFor(const Provider &provider) const override { return entryFor(provider).key; }
    QFuture<bool> reread(const Provider &provider) override;

    /// As far as it has been looked for.
    KeySource sourceOf(const Provider &provider) const { return entryFor(provider).source; }
    /// It counts at once, even if the keychain cannot keep it.
    QFuture<Result<void>> store(const Provider &provider, const QString &key);
    void forget(const Provider &provider);

private:
    struct Entry {
        QString key;
        KeySource source = KeySource::None;
        bool wasEntered = false;
    };

    Entry entryFor(const Provider &provider) const;
    void setEntry(const Provider &provider, const Entry &entry);

    const QHash<QString, QString> m_environment;
    mutable QMutex m_mutex;
    QHash<QString, Entry> m_entries; ///< By their names in the keychain.
};

} // namespace systole
