#pragma once

#include <QString>

namespace systole {

// Each takes time in proportion to the text, whatever a stranger has put in it.

/// `markdown` with each character of its code blocks and code spans replaced by a space, so that positions
/// hold.
QString withCodeBlanked(const QString &markdown);

/// Without the HTML comments that stand on lines of their own, which are notes for people.
QString withoutComments(const QString &markdown);

/// The first line, without the marks of a heading.
QString titleOf(const QString &markdown);

} // namespace systole
