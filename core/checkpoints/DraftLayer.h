#pragma once

#include "core/checkpoints/SnapshotStore.h"

namespace systole {

/// What a ChangeRecorder needs of a draft, whose files no SnapshotStore sees.
class DraftLayer
{
public:
    virtual ~DraftLayer() = default;

    /// What has changed in the draft since the last call. The bytes are in blobs().
    virtual ScanResult scan() = 0;
    /// All that it holds, as of that.
    virtual QList<StoredChange> pending() const = 0;
    virtual const BlobStore &blobs() const = 0;

    /// After a survey: what the draft changes from now on starts from this checkpoint.
    virtual void moveOnTo(const SnapshotStore &project, bool hasChanged) = 0;

    /// After a survey: takes up the user's own changes. Whether there were any.
    virtual bool follow() = 0;
};

} // namespace systole
