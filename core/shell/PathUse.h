#pragma once

#include <QString>

namespace systole {

/// What a command does with a path.
struct PathUse {
    enum class Kind {
        Mention, ///< It is an argument of a program that is not known.
        List, ///< Names, sizes and the like, but no content.
        Read,
        ReadTree,
        Change,
        Remove ///< With all that is in it.
    };

    Kind kind = Kind::Mention;
    QString named; ///< As an argument at first; absolute and clean once resolved.
    QString real; ///< Empty if it cannot be told.
    bool byRedirection = false;
    bool keepsContent = false; ///< It is a removal that loses nothing, as by mv.

    bool writes() const { return kind >= Kind::Change; }
    bool deletes() const { return kind == Kind::Remove && !keepsContent; }
    bool operator==(const PathUse &) const = default;
};

} // namespace systole
