#pragma once

#include "core/assist/SmallModel.h"
#include "core/memory/MemoryFile.h"
#include "core/protocol/Event.h"

#include <QSet>
#include <QThreadPool>

namespace systole {

/// Memory across sessions: finds the project's notes that bear on the work, has the small model take new ones
/// after a turn, and has it tidy them when nothing else goes on.
class MemoryService : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::minutes idleTime{5};

    MemoryService(const MemoryFile &notes, SmallModel &model, Clock &clock, QThreadPool &pool);

    void setEnabled(bool enabled) { m_enabled = enabled; }
    void observe(const EventData &event);

    /// Finishes once the notes for the newest prompt have been looked up.
    QFuture<bool> recalled() const { return m_recalled; }
    /// What has been found so far. Each note is a topic, so the conversation holds it once.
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
    QString m_prompts; ///< Of this turn.
    QString m_answer;
    QSet<QString> m_subjects; ///< Of the calls that have been looked up in this turn.
    QStringList m_found;
    QSet<QString> m_fromThisSession;
    QFuture<bool> m_recalled = readyFuture(true);
    std::unique_ptr<QObject> m_idleWait;
    QString m_lastProblem;
};

} // namespace systole
