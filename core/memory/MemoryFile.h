#pragma once

#include "core/base/Result.h"

#include <QDate>
#include <QStringList>

namespace systole {

/// Stores a project's memory in one Markdown file, in which each list item or line is a note. Systole ends
/// its own notes with a date and never changes other notes. All functions block, and are safe to use while
/// other sessions use the file.
class MemoryFile
{
public:
    static constexpr qint64 maxBytes = 256 << 10;

    explicit MemoryFile(const QString &folder);

    QString path() const;
    /// Returns the file's text, or an empty string if there is no file.
    Result<QString> text() const;
    Result<QStringList> notes() const;

    /// Appends the notes that the file does not have yet, and returns those notes with their date added.
    Result<QStringList> add(const QStringList &notes, QDate today) const;
    /// Saves the user's edited version of the text `base`. Notes added to the file since `base` are kept.
    Result<void> save(const QString &edited, const QString &base) const;

    /// Returns true if Systole has many notes and the file has changed since it was last tidied, over a day
    /// ago.
    bool wantsTidying(const QDateTime &now) const;
    /// Moves the `outdated` notes to retired.md, if Systole wrote them and they are still in the file.
    Result<void> archive(const QStringList &outdated) const;

    /// Returns true if the note ends in a date, which marks it as written by Systole.
    static bool isGenerated(const QString &note);

private:
    Result<void> update(const std::function<Result<void>(QString &text)> &change) const;

    QString m_folder;
};

} // namespace systole
