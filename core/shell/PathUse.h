#pragma once

#include <QString>

namespace systole {

/// Describes what a command does with a path.
struct PathUse {
    enum class Kind {
        Mention, ///< The path is an argument of an unknown program.
        List, ///< The command reads names, sizes and other metadata, but no content.
        Read,
        ReadTree, ///< The command reads the path and everything below it, as `grep -r` does.
        Change,
        Remove ///< The command removes the path and everything in it.
    };

    Kind kind = Kind::Mention;
    QString named; ///< The argument as written; an absolute, clean path once it is resolved.
    QString real; ///< The path with symlinks resolved. Empty if it cannot be determined.
    bool byRedirection = false;
    bool keepsContent = false; ///< True for a removal that loses no data, as with mv.

    bool writes() const { return kind >= Kind::Change; }
    bool deletes() const { return kind == Kind::Remove && !keepsContent; }
    bool operator==(const PathUse &) const = default;
};

} // namespace systole
