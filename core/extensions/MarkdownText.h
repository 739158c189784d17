#pragma once

#include <QString>

namespace systole {

// These functions run in linear time, even on hostile input.

/// Returns `markdown` with each character of its code blocks and code spans replaced by a space, so that
/// positions stay valid.
QString withCodeBlanked(const QString &markdown);

/// Removes the HTML comments that are on lines of their own, since those comments are notes for people.
QString withoutComments(const QString &markdown);

/// Returns the first line without its heading markers.
QString titleOf(const QString &markdown);

} // namespace systole
