#pragma once

#include "core/rpc/RpcMessage.h"

namespace systole {

// These functions convert messages to and from JSON-RPC 2.0. Each message is one line, which ends in a line
// break when it is encoded.

QByteArray encodeMessage(std::optional<qint64> id, const ClientMessage::Content &content);
/// A message that is too large is replaced by an error or a warning.
QByteArray encodeMessage(const EngineMessage &message);

ClientMessage decodeClientMessage(const QByteArray &line);
/// Fails if the line is no message at all. A reply that cannot be read becomes an error, and such an event
/// becomes a Warning.
Result<EngineMessage> decodeEngineMessage(const QByteArray &line);

} // namespace systole
