#pragma once

#include "core/conversation/Message.h"

namespace systole {

/// A file or an image that the user adds to a prompt.
struct Attachment {
    QString name;
    std::variant<Text, Image> content;

    bool isImage() const { return std::holds_alternative<Image>(content); }
    qsizetype byteSize() const;

    /// The message that follows the user's own, and carries this to the model.
    Message toMessage() const;
    static std::optional<Attachment> in(const Message &message);

    bool operator==(const Attachment &) const = default;
};

/// What the user sends, or is about to.
struct Prompt {
    QString text;
    QList<Attachment> attachments;

    bool isEmpty() const;
    /// With the text of its attachments.
    QString allText() const;

    /// As one, with a blank line between the texts.
    static Prompt joined(const QList<Prompt> &prompts);

    bool operator==(const Prompt &) const = default;
};

/// What the user has written in a session, and the model has not been given.
struct ComposerState {
    Prompt draft;
    QString editedId; ///< An earlier message that is being rewritten, if any.
    Prompt edited;

    bool isEmpty() const { return draft.isEmpty() && edited.isEmpty(); }
    bool operator==(const ComposerState &) const = default;
};

} // namespace systole
