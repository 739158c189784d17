#pragma once

#include <QUuid>

namespace systole {

/// For a session, a record, a journal or a point to rewind to.
inline QString newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

} // namespace systole
