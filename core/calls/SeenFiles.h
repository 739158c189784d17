#pragma once

#include "core/workspace/Workspace.h"

#include <QHash>

namespace systole {

/// Some lines of a file, shown to the model in full.
struct ReadRange {
    QString path;
    std::optional<TextFile> file; ///< Nothing if the model was shown less than it seemed.
    LineRange lines;
    FileStatus status; ///< From before it was read.
};

/// What the model knows of each file: the base from which its Write is merged with what is on disk.
class SeenFiles
{
public:
    void add(const ReadRange &readRange);

    /// Notes that the model's own change was written.
    void addApplied(const FileChange &change);

    /// From now on, takeChanged() tells if the file no longer has this status.
    void watch(const QString &path, const FileStatus &status);

    /// Of the latest files, those that have changed by other hands than Edit's and Write's. Each is told
    /// once.
    QStringList takeChanged(const WorkspaceView &workspace);

    /// Those that the model has read or changed since this was last asked.
    QStringList takeWorkedOn() { return std::exchange(m_workedOn, {}); }

    void forgetContentOf(const QString &path) { m_entries.insert(path, {}); }

    /// For when old results leave the conversation.
    void forgetContents();

    bool contains(const QString &path) const { return m_entries.contains(path); }

    /// Nothing unless the model has seen every line.
    std::optional<TextFile> wholeFile(const QString &path) const;
    std::optional<TextFile> lastRead(const QString &path) const { return m_entries.value(path).file; }

private:
    struct Entry {
        std::optional<TextFile> file;
        int linesSeen = 0; ///< From the top, without a gap.
    };

    QHash<QString, Entry> m_entries;
    QStringList m_workedOn;
    QList<std::pair<QString, FileStatus>> m_watched;
};

} // namespace systole
