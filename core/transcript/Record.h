#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Message.h"
#include "core/conversation/Spending.h"

namespace systole {

/// Marks a place where later requests stop extending earlier ones. Thinking from before it is not sent again,
/// since the APIs bind thinking to everything in front of it.
struct Boundary {
    enum class Cause {
        ModelChanged,
        PrefixChanged,
        DamageFound,
        ThinkingRejected,
        MediaRejected, ///< Also takes out every image.
        Snip,
        Microcompact,
        Collapse,
        Autocompact,
        ReactiveCompact,
        ManualCompact
    };

    Cause cause = Cause::ModelChanged;
    QStringList removed; ///< The ids of messages that are no longer sent.
    QStringList cleared; ///< The ids of tool results that are sent without their content.
    QString summary; ///< Stands where the last removed message stood.
    qint64 tokensBefore = 0;
    qint64 tokensAfter = 0;
    qint64 damagedBytes = 0; ///< How many the file had, so that the same damage is reported once.

    bool isCompaction() const { return cause >= Cause::Autocompact; }
    bool operator==(const Boundary &) const = default;
};

inline constexpr auto boundaryCauseNames = enumNames<Boundary::Cause>({
    {Boundary::Cause::ModelChanged, u"model_changed"},
    {Boundary::Cause::PrefixChanged, u"prefix_changed"},
    {Boundary::Cause::DamageFound, u"damage_found"},
    {Boundary::Cause::ThinkingRejected, u"thinking_rejected"},
    {Boundary::Cause::MediaRejected, u"media_rejected"},
    {Boundary::Cause::Snip, u"snip"},
    {Boundary::Cause::Microcompact, u"microcompact"},
    {Boundary::Cause::Collapse, u"collapse"},
    {Boundary::Cause::Autocompact, u"autocompact"},
    {Boundary::Cause::ReactiveCompact, u"reactive_compact"},
    {Boundary::Cause::ManualCompact, u"manual_compact"},
});

/// A summary of the session up to a message, kept ready for the next compaction.
struct SessionMemory {
    QString text;
    QString throughId;
    bool operator==(const SessionMemory &) const = default;
};

/// A server has said that a model's window is this small.
struct WindowLimit {
    QString model;
    int tokens = 0;
    int insteadOf = 0; ///< What it was taken for. Once that changes, the server has, and this is void.
    QString provider;
    bool operator==(const WindowLimit &) const = default;
};

/// Where the user has the conversation sent from here on. A session that is reopened goes on there.
struct ModelChoice {
    ModelName model;
    QString origin; ///< Empty if it is not known.
    bool operator==(const ModelChoice &) const = default;
};

/// A line for the user on what a response's tool calls did.
struct BatchSummary {
    QStringList callIds;
    QString text;
    bool operator==(const BatchSummary &) const = default;
};

/// The user went back. If the conversation did, this record's parent is where it went.
struct Rewind {
    QString from; ///< The last record until then.
    int files = 0;
    bool conversation = false;
    bool appliesDraft = false; ///< It is no going back, but can be undone like one.

    bool operator==(const Rewind &) const = default;
};

struct Record {
    using Content = std::variant<Prefix, MessagePtr, Boundary, SessionMemory, WindowLimit, Bill, Rewind,
                                 BatchSummary, ModelChoice>;

    QString id; ///< A message has its record's id.
    QString parentId;
    Milliseconds time{};
    Content content;

    template <typename Type>
    const Type *as() const
    {
        return std::get_if<Type>(&content);
    }
};

} // namespace systole
