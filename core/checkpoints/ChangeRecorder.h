#pragma once

#include "core/checkpoints/DraftLayer.h"
#include "core/checkpoints/RewindPlanner.h"
#include "core/checkpoints/SharedWriteLog.h"
#include "core/workspace/FileMove.h"

namespace systole {

/// Records a session's file changes in its ChangeLog, and plans rewinds from that log.
///
/// Edits are logged as they are made. A command's changes are found by taking a checkpoint before and after
/// it; a checkpoint is a scan that brings the stored copy of each folder up to date. Changes made while no
/// command is running are the user's, and are never logged. The user rewinds to a mark in the log.
///
/// All functions block. Checkpoints calls them on its own thread, and the Observer is called there too.
class ChangeRecorder
{
public:
    struct Paths {
        QString snapshots; ///< The folder that holds the stored copies of folders.
        QString sessions; ///< The folder that holds a subfolder for each session.
        QString sessionId;
        QString root; ///< The project's folder.
        QStringList formerRoots; ///< The project's locations before it was moved.
        QStringList excludedPaths; ///< Paths that are excluded from every checkpoint.
    };

    struct Observer {
        /// Receives the changes that a scan found, for display. May be unset.
        std::function<void(const ChangeSet &)> observed;
        std::function<void(const Error &)> failed; ///< Receives each failure to scan or to store.
        // These two callbacks are used only with a draft, and may be unset.
        std::function<void()> draftChanged;
        std::function<void(const QString &)> warned;
    };

    ChangeRecorder(const Paths &paths, Observer observer, std::stop_token stop);

    /// Sets the folders that checkpoints cover: first the project's, then the added folders. Without any,
    /// only a draft's changes are recorded.
    void setFolders(const QStringList &folders) { m_folders = folders; }

    /// Sets the draft that receives the changes to the first folder of setFolders(). Null detaches the draft.
    void setDraft(DraftLayer *draft) { m_draft = draft; }
    /// Logs the changes in the draft, and merges the user's own changes to the project into the draft.
    void syncDraft();
    /// Works like syncDraft() without the merge, so it is safe while a command runs.
    void noteDraftChanges() { scanDraft(ChangeSource::Command); }
    /// Logs that the draft was applied or discarded. Changes that an apply left in the draft are logged as
    /// new.
    void endDraft();

    struct PastChange {
        FileChange change;
        bool observed = false; ///< True if a scan found the change, and false if an edit made it.
    };

    /// Returns the last 200 logged changes to the project, oldest first.
    QList<PastChange> recentChanges() const;

    /// If Systole last exited while a command was running, logs the changes made since the last checkpoint.
    void recoverAfterCrash();
    /// Takes the slow first checkpoint ahead of time, so that later work does not have to wait for it.
    void warmUp();
    /// Logs a point that the user can rewind to. `id` is the id of a record in the transcript.
    void mark(const QString &id);

    /// Takes a checkpoint before a command. If the result has a failure, a rewind will not be able to undo
    /// that command, and the caller should ask the user before running it.
    ScanResult checkpoint();
    /// Works like checkpoint(), for a command that is not sandboxed and so may damage the repository.
    ScanResult checkpointBeforeUnconfined();
    /// Returns the ScanResult::hiddenEntries of all scans since the last call.
    QStringList takeHiddenEntries() { return std::exchange(m_hiddenEntries, {}).values(); }
    /// Records that a command is starting. Call this directly after checkpoint().
    void beginCommand(Place place, bool isSandboxed);
    /// Takes the checkpoint after a command. If the command keeps running in the background, call endJob()
    /// later.
    ScanResult endCommand(Place place, bool keepsRunning);
    ScanResult endJob(Place place);
    /// Logs the final changes after all remaining commands and jobs have been killed.
    void endAll();

    /// Calls `write` and logs the changes that it made in `place`, which are some or all of `intended`.
    /// If `source` is a rewind and the files cannot be backed up first, it fails without writing, because
    /// that rewind could not be undone.
    Result<ChangeSet> record(ChangeSource source, const ChangeSet &intended,
                             const std::function<Result<ChangeSet>()> &write, Place place);

    /// Logs `moves` after they have been performed. The paths within `uncovered` are named, but not stored.
    void recordMoves(const FileMoves &moves, const QStringList &uncovered);

    /// Plans a rewind to `mark`, and writes nothing. With `withJobs`, changes that somebody else may have
    /// made start out selected too. `project` is the real files, and `workspace` the draft if there is one.
    /// The plan is for the draft, unless the real files have changed since `mark`, as they do when a draft is
    /// applied.
    Result<RewindPlan> plan(const QString &mark, bool withJobs, const WorkspaceView &project,
                            const WorkspaceView &workspace);

private:
    QString sessionFolder() const;
    void removeSavedTrees() const;
    SnapshotStore &snapshotOf(const QString &folder);
    Result<void> backUp(const ChangeSet &changes) const;
    Result<QList<LogEntry>> readLog() const { return m_log.read(m_paths.formerRoots, m_paths.root); }
    ScanResult scan(bool reportsChanges);
    ScanResult scanAndLog(ChangeSource source);
    void copyBlobsOf(const QList<StoredChange> &changes, const BlobStore &blobs) const;
    std::function<bool(const StoredChange &)> changesByOthers(const QList<StoredChange> &changes);
    void scanDraft(ChangeSource source);
    void logInDraft(ChangeSource source, const QList<StoredChange> &changes);
    void mergeProjectIntoDraft();
    void log(LogEntry entry);
    /// Loads `change` for display. Returns nullopt if the file is ignored, has no content or is too large, or
    /// if its blobs have been removed.
    std::optional<FileChange> loadForDisplay(const StoredChange &change) const;
    void showObserved(const QList<StoredChange> &changes) const;

    Paths m_paths;
    Observer m_observer;
    std::stop_token m_stop;
    ChangeLog m_log;
    BlobStore m_blobs;
    SharedWriteLog m_sharedLog;
    /// The HEAD commit before a sandboxed command. Such a command cannot move HEAD, so a move is the user's.
    QString m_headBeforeCommand;
    std::optional<Error> m_logFailure;
    QStringList m_folders;
    std::map<QString, SnapshotStore> m_snapshots;
    DraftLayer *m_draft = nullptr;
    int m_running = 0; ///< The number of commands running in the project itself, not in a draft.
    int m_runningInDraft = 0;
    bool m_loggedAsRunning = false;
    std::optional<qsizetype> m_changesSinceTrim; ///< Empty until this recorder first trims the blobs.
    QSet<QString> m_hiddenEntries;
    QSet<QString> m_uncoveredSinceMark; ///< Paths that are already logged as too large for a checkpoint.
};

} // namespace systole
