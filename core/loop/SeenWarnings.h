#pragma once

#include <QSet>
#include <QStringList>

namespace systole {

/// Filters out repeated warnings, so that a fault in a file that is read many times is reported only once.
class SeenWarnings
{
public:
    /// Returns the entries of `warnings` that have not been seen before, and remembers them.
    QStringList takeNew(const QStringList &warnings)
    {
        QStringList fresh;
        for (const QString &warning : warnings) {
            if (!m_seen.contains(warning))
                fresh.append(*m_seen.insert(warning));
        }
        return fresh;
    }

private:
    QSet<QString> m_seen;
};

} // namespace systole
