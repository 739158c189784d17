#pragma once

#include "core/base/EnumNames.h"

namespace systole {

/// Marks a point in the history after which requests are not extensions of earlier requests. Thinking from
/// before the boundary is not sent again, because the APIs bind thinking to all content that precedes it.
struct Boundary {
    enum class Cause {
        ModelChanged,
        PrefixChanged, ///< The PromptPrefix has changed.
        DamageFound, ///< The session's file has damaged records.
        ThinkingRejected, ///< The API refused the model's earlier thinking.
        MediaRejected, ///< Also removes every image from later requests.
        // The remaining causes shrink the conversation. docs/context.md describes their layers.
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
    QString summary; ///< The text that is sent in place of the last removed message.
    qint64 tokensBefore = 0;
    qint64 tokensAfter = 0;
    /// The number of damaged bytes in the session's file, so that known damage is reported only once.
    qint64 damagedBytes = 0;

    /// Returns true for the last three causes. A collapse has a summary too, but is not a compaction.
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

} // namespace systole
