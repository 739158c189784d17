#pragma once

#include "core/draft/BaseFinder.h"
#include "core/draft/DraftIndex.h"
#include "core/draft/UpperLayer.h"
#include "core/git/IgnoreRules.h"

namespace systole {

/// One pass over a draft's upper layer: brings the ledger up to date. It needs no mount.
class DraftScan
{
public:
    struct Parts {
        QString root;
        QString upperFolder;
        FileTree upper;
        const BlobStore &blobs;
        DraftIndex &index;
        BaseFinder &bases;
    };

    struct Findings {
        ScanResult scan; ///< `treeChanged` says whether the ledger has.
        QSet<QString> unreviewable;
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
    /// False if the draft no longer has a version of its own.
    bool update(const QString &path, Entry &entry);
    Entry::Status read(const QString &path, const UpperLayer::Item &item, Entry &entry);
    void setDrafted(const QString &path, Entry &entry, const StoredState &state);

    Parts m_parts;
    qint64 m_startNs;
    IgnoreRules m_ignores;
    QSet<QString> m_wanted; ///< What tools wrote, and the folders above.
    UpperLayer m_layer;
    ScanResult m_result;
};

} // namespace systole
