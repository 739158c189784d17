#pragma once

#include "core/base/Result.h"

#include <cerrno>
#include <system_error>

namespace systole {

/// Returns the error that errno describes, with `subject` in front of the message.
inline std::unexpected<Error> systemFailure(const QString &subject)
{
    const int code = errno;
    const QString cause = QString::fromStdString(std::generic_category().message(code));
    return fail(code == ENOENT ? ErrorKind::NotFound : ErrorKind::Io,
                QStringLiteral("%1: %2").arg(subject, cause));
}

} // namespace systole
