#pragma once

#include "core/checkpoints/SnapshotStore.h"

namespace systole {

/// The interface through which a ChangeRecorder tracks a draft, whose files no SnapshotStore scans. The
/// base of a drafted file is the project's version from which the draft's version derives.
class DraftLayer
{
public:
    virtual ~DraftLayer() = default;

    /// Returns the changes in the draft since the last call. Their bytes are in blobs().
    virtual ScanResult scan() = 0;
    /// Returns all changes that the draft held at the last scan().
    virtual QList<StoredChange> pending() const = 0;
    virtual const BlobStore &blobs() const = 0;

    /// Makes the latest checkpoint of `project` the base for the draft's future changes. Call this after
    /// scan(). `hasChanged` is true if that checkpoint changed the project's stored tree.
    virtual void setBaseCheckpoint(SnapshotStore &project, bool hasChanged) = 0;
    /// Takes the place of setBaseCheckpoint() where there are no checkpoints. A file's base is then known
    /// only if the project's file has not changed since this call.
    virtual void setBaseTime() = 0;

    /// Merges the user's own changes into the draft, and returns true if there were any. Call this after
    /// scan().
    virtual bool mergeProjectChanges() = 0;
};

} // namespace systole
