#pragma once

#include "core/transcript/Projection.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// Returns the branch that ends in the last record, by following parent ids. If a parent is missing, the
/// preceding record takes its place.
QList<Record> lastBranch(const QList<Record> &records);

/// The calls of the response with which a conversation ends, and the reports of those that have a result.
struct LastResponse {
    QList<ToolCall> calls;
    QList<CallReport> reports;
};

/// Returns no calls if the last message of `records` is neither a response nor one of its results.
LastResponse lastResponseIn(const QList<Record> &records);

/// Keeps the append-only log of a session in memory, and writes each record to the session's file at once.
class Transcript : public QObject
{
    Q_OBJECT

public:
    /// Continues the session that `file` holds.
    Transcript(TranscriptFile file, Clock &clock, std::function<QString()> newId);

    /// Appends the message, giving it an id if it has none.
    void add(Message message);
    /// Appends the boundary, filling in the token counts before and after it.
    void add(Boundary boundary);
    void append(Record::Content content);
    /// Starts a new branch after the record `parentId` of any branch, or from the start if `parentId` is
    /// empty. The branch begins with a new record that holds `rewind` and has the id `id`.
    void branch(const QString &id, const QString &parentId, const Rewind &rewind);

    /// Appends the rewind point that undoes the application of a draft, as a record with the id `id`. `files`
    /// is the number of files that were written. No tool call may be awaiting its result.
    Rewind markAppliedDraft(const QString &id, int files);

    // Each of these functions appends a record only if something changes, and adds a boundary where needed.
    void usePrefix(const PromptPrefix &prefix);
    void useModel(const ModelName &model);
    void useChoice(const ModelChoice &choice);
    void appendReminders(const QList<Message> &reminders);

    /// Returns the file's damaged lines if there is damage that no earlier call, in any run, has reported. In
    /// that case it also appends a boundary, because thinking blocks after a lost line are bound to a history
    /// that is gone.
    QList<int> noteDamage();

    /// Retries any writes that failed earlier. While this fails, callers should not start work that must be
    /// recorded.
    Result<void> flush();
    /// Syncs the file to disk, so that it survives a power cut. The next flush() reports any failure.
    void sync() { m_synced = m_file.sync(); }

    QString path() const { return m_file.path(); }
    /// Returns the records of the current branch. Each new boundary evicts the content of tool results that
    /// are not sent any more, so that memory use follows the size of a request and not of the session.
    const QList<Record> &records() const { return m_records; }
    /// Returns `records` with the evicted content restored. This may have to read the whole file.
    QList<Record> restored(QList<Record> records) const;
    const Projection &projection() const { return m_projection; }
    const UsageTotals &usageTotals() const { return m_usageTotals; }

signals:
    void appended(const systole::Record &record);

private:
    void store(const Record &record);
    void followLastBranch();
    void evictResults();

    TranscriptFile m_file;
    Result<void> m_synced;
    Clock &m_clock;
    std::function<QString()> m_newId;
    QList<Record> m_everyRecord;
    QList<Record> m_records;
    QSet<QString> m_evicted; ///< The ids of the results whose content is only in the file.
    Projection m_projection;
    UsageTotals m_usageTotals;
    std::optional<ModelChoice> m_choice;
};

} // namespace systole
