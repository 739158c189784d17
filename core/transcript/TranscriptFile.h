#pragma once

#include "core/platform/FileDescriptor.h"
#include "core/transcript/Record.h"

#include <QSet>

namespace systole {

/// A session's file, locked against every other writer for as long as this lives.
class TranscriptFile
{
public:
    static constexpr int formatVersion = 1;

    struct Contents {
        QList<Record> records; ///< Of every branch.
        QList<int> damagedLines; ///< From 1.
        qint64 damagedBytes = 0;
    };

    /// What a list of sessions shows.
    struct Heading {
        QString root; ///< Empty if both of the first two lines are damaged.
        QString firstPrompt;
        int version = formatVersion;
    };

    /// Touches the disk only when there is something to write.
    static TranscriptFile forNewSession(const QString &path, const QString &root);

    /// Fails, and changes nothing, if the session is open elsewhere or its format is newer.
    static Result<TranscriptFile> open(const QString &path);

    /// Only keeps every Systole from opening it.
    static Result<TranscriptFile> lock(const QString &path);

    /// Reads only the start, and takes no lock.
    static Heading readHeading(const QString &path);

    QString path() const { return m_path; }

    /// What open() has read. It is parsed on first use, which takes a while for a long session.
    const Contents &contents();

    /// Leaves contents() without them.
    QList<Record> takeRecords();
    /// Those of these ids that are in the file, by id. It parses every line, so it is slow too.
    QHash<QString, Record> find(const QSet<QString> &ids) const;
    /// The last few records of a long session, without parsing the rest. None of a short one, or once
    /// contents() has been called.
    QList<Record> tail() const;
    /// The newest on any branch or, without one, that of the last response. It is quick too, and also for
    /// before contents().
    std::optional<ModelChoice> lastChoice() const;

    /// Writes whole lines or nothing. What could not be written is kept, and tried again with the next.
    Result<void> append(const Record &record);
    Result<void> flush();

    /// Makes what is written outlast a power cut.
    Result<void> sync() const;

private:
    explicit TranscriptFile(const QString &path);
    Result<void> openAndLock(int flags);

    QString m_path;
    FileDescriptor m_file;
    QByteArray m_unparsed;
    Contents m_contents;
    QByteArray m_lead; ///< Goes before the next record: the header, or the end of a torn line.
    QString
        m_rootToRepeat; ///< The first record has it too, so that no one line is needed to find the session.
    QByteArray m_unwritten;
    qint64 m_size = 0;
};

} // namespace systole
