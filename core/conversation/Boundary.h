#pragma once

#include "core/base/EnumNames.h"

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

} // namespace systole
