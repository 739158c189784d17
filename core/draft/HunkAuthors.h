#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// Remembers which lines of a draft came from which teammate. The record is a file in the draft's folder. It
/// only labels hunks, so failures to read or save it are ignored. All functions block.
class HunkAuthors
{
public:
    explicit HunkAuthors(const QString &draftFolder);

    void record(const QString &author, const ChangeSet &changes);
    void forget(const QStringList &paths);
    /// Returns ReviewRequest::authors for `changes`. Lines of which nothing is recorded are the lead's.
    QList<QStringList> of(const ChangeSet &changes) const;

private:
    void save() const;

    QString m_file;
    QHash<QString, QHash<QString, QString>> m_authors; ///< By path, and then by a line's digest.
};

} // namespace systole
