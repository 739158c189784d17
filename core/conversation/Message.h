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

/// The readable part of the model's reasoning; what must be replayed is in the block's NativeForm.
struct Thinking {
    QString text;
    bool isDemanded = false; ///< It is bound to no history, and its API may refuse a request without it.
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
    bool malformed = false; ///< The arguments were no JSON object; `input` is empty.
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

enum class ToolOutcome { Succeeded, Failed, Denied, Cancelled, PartlyApplied, Rejected };

struct LineCounts {
    int added = 0;
    int removed = 0;
    bool operator==(const LineCounts &) const = default;
};

/// How a tool call went, for the user.
struct CallReport {
    ToolOutcome outcome = ToolOutcome::Succeeded;
    QString summary; ///< A few words, such as "48 lines".
    std::optional<LineCounts> lines;
    QString userNote; ///< What the user wrote in the dialog. Like a prompt, it is never summarised away.
    bool operator==(const CallReport &) const = default;
};

enum class Author {
    User,
    Model,
    Tool,
    Systole ///< News and nudges for the model, which the user did not write and does not see.
};

struct Message {
    QString id;
    Author author = Author::User;
    QList<Block> blocks;
    QString topic; ///< For news: what it is about, so that it is repeated only when it changes.
    QString model;
    Usage usage;
    bool cutOff = false; ///< The output limit ended it, and the next response goes on with it.
    CallReport report; ///< For a tool's message.
    QString attachment; ///< The name of the one that it carries.
    QString provider; ///< Of `model`.

    // Only in a projection.
    bool lostThinking = false;
    bool isBeforeBoundary = false; ///< So its `usage` is of another history.

    ModelName modelName() const { return {provider.isEmpty() ? defaultProvider : provider, model}; }
    /// The text blocks, joined.
    QString text() const;
    QList<ToolCall> toolCalls() const;
    /// A tool's message holds one result and nothing else. Null for any other.
    const ToolResult *result() const;
    bool hasImages() const;
    bool operator==(const Message &) const = default;
};

/// Messages never change once recorded, so threads and caches share them, and may compare them by address.
using MessagePtr = std::shared_ptr<const Message>;

/// A message from Systole to the model, tagged so that the model does not take it for the user's.
Message noteToModel(const QString &text, const QString &topic = {});

/// A file's text, changed so that it cannot pass for the end of the note that holds it.
QString escapeTags(QString text);

/// The texts in a call's input, a line for each, to search in.
QString inputText(const QJsonObject &input);

/// What one of the user's hooks adds to the conversation.
Message hookNote(const QString &text);

struct ToolDefinition {
    QString name;
    QString description;
    QByteArray schema; ///< JSON as written: models fill in fields in this order.
    bool operator==(const ToolDefinition &) const = default;
};

/// What every request starts with.
struct PromptPrefix {
    QStringList system;
    QList<ToolDefinition> tools;
    bool operator==(const PromptPrefix &) const = default;
};

} // namespace systole
