#pragma once

#include "core/conversation/ModelName.h"
#include "core/conversation/Usage.h"

#include <QJsonObject>
#include <QList>

#include <memory>
#include <optional>
#include <variant>

namespace systole {

struct Text {
    QString text;
    bool operator==(const Text &) const = default;
};

/// The readable part of the model's reasoning. The data that must be sent back is in the block's NativeForm.
struct Thinking {
    QString text;
    /// True if the thinking is not bound to the history, and its API may refuse a request that omits it.
    bool isRequired = false;
    bool operator==(const Thinking &) const = default;
};

struct Image {
    QString mediaType;
    QByteArray data;
    bool operator==(const Image &) const = default;
};

struct ToolCall {
    QString id;
    QString name;
    QJsonObject input;
    bool malformed = false; ///< True if the arguments were not a JSON object. `input` is then empty.
    bool operator==(const ToolCall &) const = default;
};

struct ToolResult {
    QString callId;
    QString text;
    QList<Image> images;
    bool isError = false;
    bool operator==(const ToolResult &) const = default;
};

/// A block that only its provider understands.
struct Opaque {
    bool operator==(const Opaque &) const = default;
};

/// A block as one API sent it, unknown fields included. That API gets it back unchanged.
struct NativeForm {
    QString api;
    QByteArray json;
    bool operator==(const NativeForm &) const = default;
};

struct Block {
    std::variant<Text, Thinking, Image, ToolCall, ToolResult, Opaque> content;
    std::optional<NativeForm> native;

    template <typename Content>
    const Content *as() const
    {
        return std::get_if<Content>(&content);
    }
    bool operator==(const Block &) const = default;
};

/// Denied means that the call was not allowed to run. Rejected means that the user turned down what it
/// proposed, such as an edit or a plan. PartlyApplied means that the user rejected or rewrote some hunks of
/// an edit.
enum class ToolOutcome { Succeeded, Failed, Denied, Cancelled, PartlyApplied, Rejected };

struct LineCounts {
    int added = 0;
    int removed = 0;
    bool operator==(const LineCounts &) const = default;
};

/// Describes the outcome of a tool call for the user.
struct CallReport {
    ToolOutcome outcome = ToolOutcome::Succeeded;
    QString summary; ///< A few words, such as "48 lines".
    std::optional<LineCounts> lines;
    /// The text that the user wrote in the dialog. Like a prompt, it is never lost to a summary.
    QString userNote;
    QString outputId; ///< Names a command's whole output, if the result holds only a part of it.
    bool operator==(const CallReport &) const = default;
};

enum class Author {
    User,
    Model,
    Tool,
    Systole ///< Reminders and hints for the model, which the user did not write and does not see.
};

struct Message {
    QString id;
    Author author = Author::User;
    QList<Block> blocks;
    QString topic; ///< The subject of a reminder, so that the reminder is repeated only when it changes.
    QString model;
    Usage usage;
    bool cutOff = false; ///< True if the output limit ended this response and the next response continues it.
                         /// Set in a tool's message, and with `userCommand`. In a note, a summary is the
                         /// title under which the chat shows it.

    CallReport report;
    QString attachment; ///< The name of the attachment that this message carries, if any.
    QString provider; ///< The provider of `model`.
    QString userCommand; ///< The command that the user ran, if this message carries its output.

    // This flag and the next are set only on the copies of messages in a Projection.
    bool lostThinking = false;
    bool isBeforeBoundary = false; ///< True if a Boundary follows, so `usage` describes a different history.

    ModelName modelName() const { return {provider.isEmpty() ? defaultProvider : provider, model}; }
    /// Returns the non-blank text blocks, joined by blank lines.
    QString text() const;
    QList<ToolCall> toolCalls() const;
    /// Returns the result in a tool's message, which is that message's only block. Null for other messages.
    const ToolResult *result() const;
    bool hasImages() const;
    bool operator==(const Message &) const = default;
};

/// Messages never change once recorded, so threads and caches share them, and may compare them by address.
using MessagePtr = std::shared_ptr<const Message>;

/// Returns a message from Systole to the model, tagged so that the model does not mistake it for the user's.
Message noteToModel(const QString &text, const QString &topic = {});

/// Escapes <systole-note> tags in a file's text, so that the text cannot close the note that contains it.
QString escapeTags(QString text);

/// Returns the string values of a tool call's input, one per line, for searching.
QString inputText(const QJsonObject &input);

/// Returns the message that adds the output of one of the user's hooks to the conversation.
Message hookNote(const QString &text);

struct ToolDefinition {
    QString name;
    QString description;
    /// The JSON schema in its original key order, because models fill in fields in that order.
    QByteArray schema;
    bool operator==(const ToolDefinition &) const = default;
};

/// The system prompt and the tool definitions with which every request starts.
struct PromptPrefix {
    QStringList system; ///< The sections of the system prompt.
    QList<ToolDefinition> tools;
    bool operator==(const PromptPrefix &) const = default;
};

} // namespace systole
