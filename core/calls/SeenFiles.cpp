#include "core/calls/SeenFiles.h"

namespace systole {
namespace {

/// No model can write a larger file in one call, so larger files are not kept as a merge base.
constexpr qsizetype maxKeptBytes = 1 << 20;

/// The number is limited because every watched file is checked before each request.
constexpr qsizetype maxWatchedFiles = 30;

int lineCount(const TextFile &file)
{
    const QByteArray &content = file.content();
    return content.count('\n') + (content.isEmpty() || content.endsWith('\n') ? 0 : 1);
}

} // namespace

void SeenFiles::add(const ReadRange &readRange)
{
    watch(readRange.path, readRange.status);
    m_workedOn.append(readRange.path);
    Entry &entry = m_entries[readRange.path];
    if (!entry.file || !readRange.file || entry.file->content() != readRange.file->content())
        entry = {readRange.file && readRange.file->content().size() <= maxKeptBytes ? readRange.file
                                                                                    : std::nullopt};
    if (readRange.lines.start <= entry.linesSeen)
        entry.linesSeen = std::max(entry.linesSeen, readRange.lines.end());
}

void SeenFiles::addApplied(const FileChange &change)
{
    // The model knows its own change, but not any edits that the user made after the model read the file.
    std::optional<TextFile> known = change.proposed();
    if (change.base()) {
        const auto seen = wholeFile(change.path());
        known = seen ? mergeFiles(*change.base(), *seen, change.proposed()) : std::nullopt;
    }
    m_workedOn.append(change.path());
    m_entries.insert(change.path(), {known, known ? lineCount(*known) : 0});
}

void SeenFiles::watch(const QString &path, const FileStatus &status)
{
    m_watched.removeIf([&path](const auto &watched) { return watched.first == path; });
    m_watched.prepend({path, status});
    m_watched.resize(std::min(m_watched.size(), maxWatchedFiles));
}

QStringList SeenFiles::takeChanged(const WorkspaceView &workspace)
{
    QStringList changed;
    for (const auto &[path, status] : std::as_const(m_watched)) {
        if (workspace.status(path) != status)
            changed.append(path);
    }
    m_watched.removeIf([&changed](const auto &watched) { return changed.contains(watched.first); });
    return changed;
}

void SeenFiles::forgetContents()
{
    std::ranges::fill(m_entries, Entry());
}

std::optional<TextFile> SeenFiles::wholeFile(const QString &path) const
{
    const Entry entry = m_entries.value(path);
    return entry.file && entry.linesSeen >= lineCount(*entry.file) ? entry.file : std::nullopt;
}

} // namespace systole
