#pragma once

#include <QSet>
#include <QStringList>

namespace systole {

/// Files are read again and again, and the user should hear of each fault in them once.
class SeenWarnings
{
public:
    /// Those that were not among any earlier ones.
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
