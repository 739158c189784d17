#pragma once

#include "core/assist/SmallModel.h"
#include "core/protocol/Event.h"

namespace systole {

/// Runs the small model's background jobs: a one-line summary of each batch of tool calls, the session title,
/// and a suggested next prompt. No job starts until the server has begun to answer the main request.
class SideJobs : public QObject
{
    Q_OBJECT

public:
    /// Saves a title. Returns false if the session already has a title.
    using SaveTitle = std::function<bool(const QString &)>;

    SideJobs(SmallModel &model, Transcript &transcript, SaveTitle saveTitle, bool isUntitled);

    /// Takes each of the session's events, and starts or drops jobs in response.
    void observe(const EventData &event);

signals:
    void eventEmitted(const systole::EventData &event);

private:
    void noteMessage(const Message &message);
    void summariseBatch();
    void setAutoTitle();
    void suggest();

    void ask(QuerySource source, const QString &record, const SmallModel::Receiver &receiver);

    SmallModel &m_model;
    Transcript &m_transcript;
    SaveTitle m_saveTitle;
    bool m_isUntitled;
    bool m_awaitsAnswer = false;
    QString m_firstPrompt;
    QString m_prompt;
    QString m_answer;
    QList<ToolCall> m_calls;
    QStringList m_results;
};

} // namespace systole
