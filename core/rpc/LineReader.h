#pragma once

#include "core/base/Result.h"

#include <QByteArrayList>

namespace systole {

/// Splits a stream of bytes into lines.
class LineReader
{
public:
    /// Returns the lines that `bytes` complete, without the empty ones. Fails if a line exceeds
    /// maxMessageBytes.
    Result<QByteArrayList> feed(const QByteArray &bytes);

private:
    QByteArray m_openLine;
};

} // namespace systole
