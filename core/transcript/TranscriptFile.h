#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"
#include "core/transcript/Record.h"

#include <QSet>

namespace systole {

/// Reads and appends to a session's file, and locks out other writers for the lifetime of this object.
class TranscriptFile
{
public:
    static constexpr int formatVersion = 1;

    struct Contents {
        QList<Record> records; ///< The records of all branches.
        QList<int> damagedLines; ///< Line numbers, starting at 1.
        qint64 damagedBytes = 0;
    };

    /// The details that the session list shows.
    struct Heading {
        QString root; ///< The project root; empty if the first two lines are both damaged.
        QString firstPrompt;
        int version = formatVersion;
    };

    /// Prepares a new session's file, which is created only when the first record is written.
    static TranscriptFile forNewSession(const QString &path, const QString &root);

    /// Opens and locks the file. Fails without changing the file if the session is open elsewhere or has a
    /// newer format.
    static Result<TranscriptFile> open(const QString &path);

    /// Locks the file without reading it, so that no Systole process can open the session.
    static Result<TranscriptFile> lock(const QString &path);

    /// Reads only the start of the file, and takes no lock.
    static Heading readHeading(const QString &path);
    /// Returns the user's prompts on all branches, oldest first. Parses no other line, and takes no lock.
    static QStringList readPrompts(const QString &path);

    QString path() const { return m_path; }

    /// Returns the data that open() read. The first call parses the data, which is slow for a long session.
    const Contents &contents();

    /// Moves the records out of contents().
    QList<Record> takeRecords();
    /// Returns the file's records that have these ids, keyed by id. This parses every line, so it is slow.
    QHash<QString, Record> find(const QSet<QString> &ids) const;
    /// Returns the last few records of a long session without parsing the rest. The list is empty for a short
    /// session, or once contents() has been called.
    QList<Record> tail() const;
    /// Returns the newest model choice on any branch or, if there is none, the model of the last response.
    /// Like tail(), this is fast and works only before contents() is called.
    std::optional<ModelChoice> lastChoice() const;

    /// Appends the record, never leaving a partial line. Data that could not be written is kept and retried
    /// with the next write.
    Result<void> append(const Record &record);
    /// Retries the data that append() could not write.
    Result<void> flush();

    /// Syncs the written data to disk, so that it survives a power cut.
    Result<void> sync() const;

private:
    explicit TranscriptFile(const QString &path);
    Result<void> openAndLock(int flags);

    QString m_path;
    FileDescriptor m_file;
    QByteArray m_unparsed;
    Contents m_contents;
    /// Bytes to write before the next record: the header, or a newline that ends a truncated line.
    QByteArray m_lead;
    /// The project root, which the first record repeats so that one damaged line cannot hide the session.
    QString m_rootToRepeat;
    QByteArray m_unwritten;
    qint64 m_size = 0;
};

} // namespace systole
