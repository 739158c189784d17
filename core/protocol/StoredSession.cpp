#include "core/protocol/StoredSession.h"

#include "core/base/Text.h"

namespace systole {

QString titleFrom(const QString &prompt)
{
    constexpr qsizetype maxTitleLength = 60;
    return abridged(prompt.left(1000).simplified(), maxTitleLength);
}

} // namespace systole
