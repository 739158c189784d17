#pragma once

#include "core/assist/SmallModel.h"
#include "core/memory/MemoryFile.h"
#include "core/protocol/Event.h"

#include <QSet>
#include <QThreadPool>

namespace systole {

/// Provides memory across sessions. It looks up the project's notes that are relevant to the current work,
/// and has the small model extract new notes after a turn and tidy the notes while the session is idle.
class MemoryService : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::minutes idleTime{5};

    MemoryService(const MemoryFile &notes, SmallModel &model, Clock &clock, QThreadPool &pool);

    void setEnabled(bool enabled) { m_enabled = enabled; }
    /// Takes each of the session's events, which trigger the lookups, the extraction and the tidying.
    void observe(const EventData &event);

    /// Returns a future that finishes once the notes for the newest prompt have been looked up.
    QFuture<bool> recalled() const { return m_recalled; }
    /// Returns and clears the notes found so far, as reminders. Each note has its own topic, so the
    /// conversation holds the note only once.
    QList<Message> takeReminders();

signals:
    void eventEmitted(const systole::EventData &event);

private:
    void noteMessage(const Message &message);
    void noteSubject(const QString &subject);
    void recall(const QString &context);
    void extract();
    void keep(const QString &answer);
    void tidyWhenIdle();
    void tidy();

    MemoryFile m_notes;
    SmallModel &m_model;
    Clock &m_clock;
    QThreadPool &m_pool;
    bool m_enabled = true;
    QString m_prompts; ///< The user's prompts in this turn.
    QString m_answer;
    QSet<QString> m_subjects; ///< The tool call subjects whose notes have been looked up in this turn.
    QStringList m_found;
    QSet<QString> m_fromThisSession;
    QFuture<bool> m_recalled = readyFuture(true);
    std::unique_ptr<QObject> m_idleWait;
    QString m_lastProblem;
};

} // namespace systole
