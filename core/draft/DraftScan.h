#pragma once

#include "core/draft/BaseFinder.h"
#include "core/draft/DraftIndex.h"
#include "core/draft/UpperLayer.h"
#include "core/git/IgnoreRules.h"

namespace systole {

/// Makes one pass over a draft's upper layer and updates the DraftIndex. The draft need not be mounted.
class DraftScan
{
public:
    struct Parts {
        QString root;
        QString upperFolder;
        FileTree upper;
        FileTree lower;
        const BlobStore &blobs;
        DraftIndex &index;
        BaseFinder &bases;
    };

    struct Findings {
        ScanResult scan; ///< `treeChanged` is true if the index has changed.
        QSet<QString> unreviewable;
        QSet<QString>
            hiddenIgnored; ///< The project's ignored paths in folders that were deleted or replaced.
    };

    static Findings run(const Parts &parts);

private:
    using Entry = DraftIndex::Entry;

    explicit DraftScan(const Parts &parts);

    bool isIgnored(const QString &path, bool isFolder);
    Entry &entryFor(const QString &path, bool wasShown);
    std::optional<StoredState> baseOf(const QString &path);
    void noteIgnored();
    void noteBelow(const QString &folder, bool wasShown);
    /// Updates `entry` from the upper layer. Returns false if the draft has no version of its own any more.
    bool update(const QString &path, Entry &entry);
    Entry::Status read(const QString &path, const UpperLayer::Item &item, Entry &entry);
    void setDrafted(const QString &path, Entry &entry, const StoredState &state);

    Parts m_parts;
    qint64 m_startNs;
    IgnoreRules m_ignores;
    QSet<QString> m_wanted; ///< The paths that tools wrote, and their parent folders.
    UpperLayer m_layer;
    QSet<QString> m_hiddenIgnored;
    ScanResult m_result;
};

} // namespace systole
