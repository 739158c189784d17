#pragma once

#include <QString>

namespace systole {

/// Returns the plain character that `character` is easily taken for: a straight quote for a curly one, a
/// letter without its accent. Returns a null character for white space, accents on their own and invisible
/// characters.
QChar plainLookalike(QChar character);

/// Applies plainLookalike() to all of `text`, and leaves out the null characters.
QString plainLookalike(QStringView text);

} // namespace systole
