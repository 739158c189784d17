#pragma once

#include "core/checkpoints/DraftLayer.h"
#include "core/checkpoints/RewindPlanner.h"
#include "core/checkpoints/SharedWriteLog.h"

namespace systole {

/// Records a session's file changes in its ChangeLog. Edits are logged as they are made. A command's changes
/// are found by scanning before and after the command. Changes made while no command is running are the
/// user's, and are never logged. All functions block.
class ChangeRecorder
{
public:
    struct Places {
        QString snapshots;
        QString sessions; ///< The folder that holds a subfolder for each session.
        QString sessionId;
        QString root;
        QStringList formerRoots; ///< The project's locations before it was moved.
        QStringList excludedPaths; ///< Paths that are excluded from every checkpoint.
    };

    struct Observer {
        /// Receives the changes that a scan found. May be empty.
        std::function<void(const ChangeSet &)> observed;
        std::function<void(const Error &)> failed;
        // These two callbacks are used only with a draft. Both may be empty.
        std::function<void()> draftChanged;
        std::function<void(const QString &)> warned;
    };

    ChangeRecorder(const Places &places, Observer observer, std::stop_token stop);

    void setFolders(const QStringList &folders) { m_folders = folders; }

    /// Sets the draft that receives the changes to the first folder of setFolders(). Null detaches the draft.
    void setDraft(DraftLayer *draft) { m_draft = draft; }
    /// Logs the changes in the draft, and merges the user's own changes to the project into the draft.
    void syncDraft();
    /// Logs that the draft was applied or discarded. Changes that remain in the draft are logged as new.
    void endDraft();

    struct PastChange {
        FileChange change;
        bool observed = false;
    };

    /// Returns the most recent logged changes to the project, oldest first.
    QList<PastChange> recentChanges() const;

    /// If Systole last exited while a command was running, logs the changes made since the last checkpoint.
    void recoverAfterCrash();
    /// Takes the slow first checkpoint ahead of time, so that later work does not have to wait for it.
    void warmUp();
    void mark(const QString &id);

    /// Takes a checkpoint. The result has a failure if the next command's changes could not be rewound.
    ScanResult checkpoint();
    /// Records that a command is starting. Call this directly after checkpoint().
    void beginCommand(Place place, bool isSandboxed);
    /// Takes the checkpoint after a command. If the command keeps running in the background, call endJob()
    /// later.
    ScanResult endCommand(Place place, bool keepsRunning);
    ScanResult endJob(Place place);
    /// Logs the final changes after all remaining commands and jobs have been killed.
    void endAll();

    /// Calls `write` and logs the changes that it made in `place`, which are some or all of `intended`.
    /// Refuses a rewind if the files cannot be backed up first, because the rewind could then not be undone.
    Result<ChangeSet> record(ChangeSource source, const ChangeSet &intended,
                             const std::function<Result<ChangeSet>()> &write, Place place);

    /// Plans a rewind to `mark`. See planRewind() for `withJobs`. If there is a draft, the plan applies to
    /// the draft, unless the project's own files have to change.
    Result<RewindPlan> plan(const QString &mark, bool withJobs, const WorkspaceView &project,
                            const WorkspaceView &workspace);

private:
    QString sessionFolder() const;
    SnapshotStore &snapshotOf(const QString &folder);
    Result<void> backUp(const ChangeSet &changes) const;
    Result<QList<LogEntry>> readLog() const { return m_log.read(m_places.formerRoots, m_places.root); }
    ScanResult scan(bool reportsChanges);
    ScanResult scanAndLog(ChangeSource source);
    void keepBytesOf(const QList<StoredChange> &changes, const BlobStore &blobs) const;
    std::function<bool(const StoredChange &)> changesByOthers(const QList<StoredChange> &changes);
    void scanDraft(ChangeSource source);
    void logInDraft(ChangeSource source, const QList<StoredChange> &changes);
    void followInDraft();
    void log(LogEntry entry);
    /// Loads `change` for display. Returns nullopt if the file is ignored, has no content or is too large, or
    /// if its blobs have been removed.
    std::optional<FileChange> loadForDisplay(const StoredChange &change) const;
    void showObserved(const QList<StoredChange> &changes) const;

    Places m_places;
    Observer m_observer;
    std::stop_token m_stop;
    ChangeLog m_log;
    BlobStore m_blobs;
    SharedWriteLog m_sharedLog;
    /// The HEAD commit before the command. Empty unless the command is sandboxed, and so cannot move HEAD.
    QString m_headBeforeCommand;
    std::optional<Error> m_logFailure;
    QStringList m_folders;
    std::map<QString, SnapshotStore> m_snapshots;
    DraftLayer *m_draft = nullptr;
    int m_running = 0; ///< The number of commands running in the project itself, not in a draft.
    bool m_loggedAsRunning = false;
    std::optional<qsizetype> m_changesSinceTrim; ///< Empty until this recorder first trims the blobs.
    QSet<QString> m_uncoveredSinceMark;
};

} // namespace systole
