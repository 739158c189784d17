#pragma once

#include <QUuid>

namespace systole {

/// Returns a new unique id for a session, a record, a journal entry or a rewind point.
inline QString newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

} // namespace systole
