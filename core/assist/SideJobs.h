#pragma once

#include "core/assist/SmallModel.h"
#include "core/protocol/Event.h"

namespace systole {

/// What the small model does beside the conversation: a line for each batch of tool calls, the title, and a
/// prompt to go on with. Each starts once the main request is being answered.
class SideJobs : public QObject
{
    Q_OBJECT

public:
    /// False if the session has one already.
    using SaveTitle = std::function<bool(const QString &)>;

    SideJobs(SmallModel &model, Transcript &transcript, SaveTitle saveTitle, bool isUntitled);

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
