#include "core/rpc/LineReader.h"

#include "core/rpc/RpcMessage.h"

namespace systole {

Result<QByteArrayList> LineReader::feed(const QByteArray &bytes)
{
    QByteArrayList lines = bytes.split('\n');
    if (m_openLine.size() + lines.first().size() > maxMessageBytes)
        return fail(ErrorKind::TooLarge,
                    SessionConnection::tr("A message takes over %1 MiB.").arg(maxMessageBytes >> 20));
    m_openLine += lines.first();
    lines.first() = std::exchange(m_openLine, {});
    m_openLine = lines.takeLast();
    lines.removeAll(QByteArray());
    return lines;
}

} // namespace systole
