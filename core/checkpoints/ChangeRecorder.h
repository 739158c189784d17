#pragma once

#include "core/checkpoints/DraftLayer.h"
#include "core/checkpoints/RewindPlanner.h"
#include "core/checkpoints/SharedWriteLog.h"

namespace systole {

/// Keeps a session's ChangeLog: an edit is known as it is made, and what a command did by a scan before and
/// one after. What changes while no command runs is the user's, and is never logged. Everything here blocks.
class ChangeRecorder
{
public:
    struct Places {
        QString snapshots;
        QString sessions; ///< Holds a folder for each session.
        QString sessionId;
        QString root;
        QStringList formerRoots; ///< Where the project was before it was moved.
        QStringList leftOut; ///< Of every checkpoint, should a folder hold them.
    };

    struct Observer {
        std::function<void(const ChangeSet &)> observed; ///< May be empty.
        std::function<void(const Error &)> failed;
        // For a draft; both may be empty.
        std::function<void()> draftChanged;
        std::function<void(const QString &)> warned;
    };

    ChangeRecorder(const Places &places, Observer observer, std::stop_token stop);

    void setFolders(const QStringList &folders) { m_folders = folders; }

    /// From now on, changes in the first folder go into this draft. Null ends that.
    void setDraft(DraftLayer *draft) { m_draft = draft; }
    /// Logs what has changed in the draft, and has it take up the user's own changes.
    void syncDraft();
    /// It has been applied or discarded. What it still holds counts as new.
    void endDraft();

    struct PastChange {
        FileChange change;
        bool observed = false;
    };

    /// What the log says was done to the files that changed last, in order.
    QList<PastChange> past() const;

    /// If the last run ended while a command ran, logs what has changed since.
    void catchUp();
    /// Takes the first checkpoint, which is the slow one, before anything waits for it.
    void warmUp();
    void mark(const QString &id);

    /// Takes a checkpoint. The result has a failure if what a command did next could not be rewound.
    ScanResult checkpoint();
    /// Call it straight after a checkpoint.
    void beginCommand(Place place, bool isSandboxed);
    /// Takes the checkpoint after a command. If the command goes on in the background, call endJob() later.
    ScanResult endCommand(Place place, bool goesOn);
    ScanResult endJob(Place place);
    /// Whatever still ran has been killed.
    void endAll();

    /// Logs what `write` puts in that place: some or all of `intended`. A rewind is refused if it could not
    /// be undone.
    Result<ChangeSet> record(ChangeSource source, const ChangeSet &intended,
                             const std::function<Result<ChangeSet>()> &write, Place place);

    /// `withJobs` is as in planRewind(). The plan is for the draft, unless the project's own files have
    /// to change.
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
    /// Nothing if it is ignored, has no content, is too large, or is no longer kept.
    std::optional<FileChange> forShowing(const StoredChange &change) const;
    void showObserved(const QList<StoredChange> &changes) const;

    Places m_places;
    Observer m_observer;
    std::stop_token m_stop;
    ChangeLog m_log;
    BlobStore m_blobs;
    SharedWriteLog m_sharedLog;
    QString m_headBeforeCommand; ///< Empty unless the command is in the sandbox, and so cannot move HEAD.
    std::optional<Error> m_logFailure;
    QStringList m_folders;
    std::map<QString, SnapshotStore> m_snapshots;
    DraftLayer *m_draft = nullptr;
    int m_running = 0; ///< On the project itself.
    bool m_loggedAsRunning = false;
    std::optional<qsizetype> m_changesSinceTrim; ///< Nothing before the first of this run.
    QSet<QString> m_uncoveredSinceMark;
};

} // namespace systole
