#pragma once

#include "core/checkpoints/Mirror.h"
#include "core/checkpoints/RewindPlan.h"

namespace systole {

/// Keeps a session's ChangeLog: an edit is known as it is made, and what a command did by a scan before and
/// one after. What changes while no command runs is the user's, and is never logged. Everything here blocks.
class ChangeRecorder
{
public:
    struct Places {
        QString mirrors;
        QString sessions; ///< Holds a folder for each session.
        QString sessionId;
    };

    struct Observer {
        std::function<void(const ChangeSet &)> observed; ///< May be empty.
        std::function<void(const Error &)> failed;
    };

    ChangeRecorder(const Places &places, Observer observer, std::stop_token stop);

    void setFolders(const QStringList &folders) { m_folders = folders; }

    /// If the last run ended while a command ran, logs what has changed since.
    void catchUp();
    /// Takes the first checkpoint, which is the slow one, before anything waits for it.
    void warmUp();
    void mark(const QString &id);

    /// Takes a checkpoint, and gives ScanResult::hiddenEntries.
    QStringList checkpoint();
    /// Straight after a checkpoint.
    void beginCommand();
    /// A command that goes on in the background is ended a second time, by endJob().
    void endCommand(bool goesOn);
    void endJob();

    /// Logs what `write` returns.
    Result<ChangeSet> record(ChangeSource source, const std::function<Result<ChangeSet>()> &write);

    Result<RewindPlan> plan(const QString &mark, const WorkspaceView &workspace);

private:
    QStringList scan(std::optional<ChangeSource> source);
    void log(LogEntry entry);
    void showObserved(const QList<StoredChange> &changes) const;
    void prune() const;

    Places m_places;
    Observer m_observer;
    std::stop_token m_stop;
    ChangeLog m_log;
    BlobStore m_blobs;
    QStringList m_folders;
    std::map<QString, Mirror> m_mirrors;
    int m_running = 0;
    bool m_loggedAsRunning = false;
    bool m_pruned = false;
    qsizetype m_changesSinceTrim = 0;
    QSet<QString> m_uncoveredSinceMark;
};

} // namespace systole
