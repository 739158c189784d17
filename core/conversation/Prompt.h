#pragma once

#include "core/conversation/Message.h"

namespace systole {

/// A file or an image that the user adds to a prompt.
struct Attachment {
    QString name;
    std::variant<Text, Image> content;

    bool isImage() const { return std::holds_alternative<Image>(content); }
    qsizetype byteSize() const;

    /// Returns the message that carries this attachment to the model. It follows the user's own message.
    Message toMessage() const;
    /// Returns the attachment in a message from toMessage(), or nullopt for any other message.
    static std::optional<Attachment> fromMessage(const Message &message);

    bool operator==(const Attachment &) const = default;
};

/// The text and attachments that the user has sent or is about to send.
struct Prompt {
    QString text;
    QList<Attachment> attachments;

    bool isEmpty() const;
    /// Returns the prompt's text followed by the text of its attachments.
    QString allText() const;

    /// Joins `prompts` into one prompt, with a blank line between their texts.
    static Prompt joined(const QList<Prompt> &prompts);

    bool operator==(const Prompt &) const = default;
};

/// Returns the command if `text` starts with "!", which asks the window to run it. A Markdown image does not
/// count.
std::optional<QString> userCommandIn(const QString &text);

/// The input that the user has written in a session but that has not been sent to the model.
struct ComposerState {
    Prompt draft; ///< The unsent prompt. It is unrelated to a project's draft.
    QString editedId; ///< The id of the earlier message that the user is editing, if any.
    Prompt edited; ///< The new version of the message `editedId`.

    bool isEmpty() const { return draft.isEmpty() && edited.isEmpty(); }
    bool operator==(const ComposerState &) const = default;
};

} // namespace systole
