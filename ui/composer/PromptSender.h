#pragma once

#include "core/protocol/SessionConnection.h"

#include <QTimer>

namespace systole {

class Composer;
class QueueList;

/// Looks after the user's words until the model has them: in the composer, in the queue, and across a
/// restart.
class PromptSender : public QObject
{
    Q_OBJECT

public:
    PromptSender(SessionConnection &session, Composer &composer, QueueList &queueList);
    ~PromptSender() override;

    void apply(const Event &event);

    /// Interrupts the model with what is queued, and with what is in the composer.
    void sendNow();
    bool hasQueue() const { return !m_queue.isEmpty(); }
    void editLastQueued();

    /// Puts the message with that id, or else the latest, in the composer. Sending it then branches from
    /// there.
    void editEarlier(const QString &messageId);

    /// Without waiting for a pause in the typing.
    void saveUnsent();

signals:
    void sent();
    /// The engine has taken a slash command that the window has to carry out.
    void submitted(const systole::Submitted &outcome);
    void warned(const QString &text);

private:
    struct Edit {
        QString messageId;
        Prompt setAside; ///< What the composer held before.
        QList<Attachment> ownAttachments; ///< Those of the message itself.
    };

    void send(Delivery delivery);
    void submit(const Prompt &prompt, Delivery delivery);
    void sendRewritten(const Prompt &prompt, Delivery delivery);
    void branchWith(const Prompt &prompt, const QString &messageId);
    void beginEdit(const QString &messageId, const Prompt &prompt);
    void cancelEdit();
    void endEdit();
    void unqueue(const Prompt &prompt, bool toComposer);

    SessionConnection &m_session;
    Composer &m_composer;
    QueueList &m_queueList;
    QList<Prompt> m_queue;
    std::optional<Edit> m_edit;
    std::optional<Prompt> m_branching; ///< Waits for the conversation to go back.
    std::optional<ComposerState> m_saved; ///< Nothing until what was left the last time is in the composer.
    QTimer m_saving;
};

} // namespace systole
