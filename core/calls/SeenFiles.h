#pragma once

#include "core/workspace/Workspace.h"

#include <QHash>

namespace systole {

/// A range of a file's lines that was shown to the model without truncation.
struct ReadRange {
    QString path;
    /// The file's contents. Empty if the model was shown less than `lines` suggests.
    std::optional<TextFile> file;
    LineRange lines;
    FileStatus status; ///< The file's status just before it was read.
};

/// Tracks the version of each file that the model has seen. That version is the base for merging the model's
/// Write call with the file on disk.
class SeenFiles
{
public:
    void add(const ReadRange &readRange);

    /// Notes that the model's own change was written.
    void addApplied(const FileChange &change);

    /// Watches `path`, so that takeChanged() reports the file once its status differs from `status`.
    void watch(const QString &path, const FileStatus &status);

    /// Returns the recently used files that something other than the Edit and Write tools has changed. Each
    /// file is reported once, and is then not watched any more.
    QStringList takeChanged(const WorkspaceView &workspace);

    /// Returns the files that the model has read or changed since the last call of this function.
    QStringList takeWorkedOn() { return std::exchange(m_workedOn, {}); }

    /// Forgets what the model saw of the file. contains() is true for the file afterwards.
    void forgetContentOf(const QString &path) { m_entries.insert(path, {}); }

    /// Forgets the contents of all files. Call this when old tool results are removed from the conversation.
    void forgetContents();

    /// Returns true if the model has read or changed the file, even if its contents have been forgotten.
    bool contains(const QString &path) const { return m_entries.contains(path); }

    /// Returns the file as the model saw it, or std::nullopt unless the model has seen every line.
    std::optional<TextFile> wholeFile(const QString &path) const;
    /// Works like wholeFile(), but also returns a file of which the model has seen only a part.
    std::optional<TextFile> lastRead(const QString &path) const { return m_entries.value(path).file; }

private:
    struct Entry {
        std::optional<TextFile> file;
        int linesSeen = 0; ///< The number of consecutive lines seen, starting at the first line.
    };

    QHash<QString, Entry> m_entries;
    QStringList m_workedOn;
    QList<std::pair<QString, FileStatus>> m_watched;
};

} // namespace systole
