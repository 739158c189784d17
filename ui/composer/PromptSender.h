#pragma once

#include "core/protocol/SessionConnection.h"

#include <QTimer>

namespace systole {

class Composer;
class QueueList;

/// Sends the composer's prompts to the session and manages the queue. Saves what the user has not
/// yet sent, so that it survives a restart.
class PromptSender : public QObject
{
    Q_OBJECT

public:
    PromptSender(SessionConnection &session, Composer &composer, QueueList &queueList);
    ~PromptSender() override;

    void apply(const Event &event);

    /// Interrupts the model and sends the queued prompts and the composer's content.
    void sendNow();
    bool hasQueue() const { return !m_queue.isEmpty(); }
    /// Moves the last queued prompt, if there is one, back into the composer.
    void editLastQueued();

    /// Puts the message with the id `messageId`, or the latest message if the id is empty, in the composer.
    /// Sending then branches the conversation at that message.
    void editEarlier(const QString &messageId);

    ComposerState unsent() const;

    /// Uses `state` in place of the one that the session reports as it opens.
    void replaceStoredState(const ComposerState &state) { m_replacement = state; }
    /// Saves the unsent prompts at once, without waiting for the save timer.
    void saveUnsent();

signals:
    /// Emitted as soon as a prompt is sent, before the engine replies.
    void sent();
    /// Emitted when the engine has accepted a prompt. For a slash command, `outcome` may name an action that
    /// the window must perform.
    void submitted(const systole::Submitted &outcome);
    void warned(const QString &text);

private:
    struct Edit {
        QString messageId;
        Prompt previousContent; ///< The composer's content before the edit began.
        QList<Attachment> ownAttachments; ///< The attachments of the message being edited.
    };

    void send(Delivery delivery);
    void submit(const Prompt &prompt, Delivery delivery);
    void runCommand(const QString &command, const Prompt &prompt);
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
    std::optional<Prompt> m_branching; ///< The edited prompt, while it waits for the conversation to rewind.
    /// The state that was saved last. Empty until the stored state has been loaded into the composer.
    std::optional<ComposerState> m_saved;
    std::optional<ComposerState> m_replacement;
    QTimer m_saving;
};

} // namespace systole
