#pragma once

#include "core/transcript/Projection.h"
#include "core/transcript/TranscriptFile.h"

namespace systole {

/// Follows the parents back from the last record. Where one is lost, the record before stands in.
QList<Record> lastBranch(const QList<Record> &records);

/// The append-only record of a session: in memory, and in its file as things happen.
class Transcript : public QObject
{
    Q_OBJECT

public:
    /// Goes on from what the file holds.
    Transcript(TranscriptFile file, Clock &clock, std::function<QString()> newId);

    /// Gives the message an id if it has none.
    void add(Message message);
    /// Fills in the sizes before and after.
    void add(Boundary boundary);
    void append(Record::Content content);
    /// Goes on from an earlier record of any branch or, without one, from the start.
    void branch(const QString &id, const QString &parentId, const Rewind &rewind);

    /// Appends the point that undoes the apply. No call may be waiting for its result.
    Rewind markAppliedDraft(const QString &id, int files);

    // Each appends only if something changes, and a boundary with it where one is needed.
    void usePrefix(const PromptPrefix &prefix);
    void useModel(const ModelName &model);
    void useChoice(const ModelChoice &choice);
    void appendReminders(const QList<Message> &reminders);

    /// The lines that were found damaged since this was last asked, in any run. If there are any, it appends
    /// a boundary: the thinking after a lost line is bound to a history that no longer exists.
    QList<int> noteDamage();

    /// Tries to write what an earlier write could not. While it fails, nothing should be done that needs a
    /// record.
    Result<void> flush();
    /// Makes what is written outlast a power cut. The next flush() reports a failure.
    void sync() { m_synced = m_file.sync(); }

    QString path() const { return m_file.path(); }
    /// The branch that the conversation is on. A tool's result that is no longer sent loses its content
    /// at each new boundary, so that memory follows the size of a request and not that of the session.
    const QList<Record> &records() const { return m_records; }
    /// With that content, for which it may have to read the whole file.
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
    QSet<QString> m_shed; ///< The ids of the results whose content is only in the file.
    Projection m_projection;
    UsageTotals m_usageTotals;
    std::optional<ModelChoice> m_choice;
};

} // namespace systole
