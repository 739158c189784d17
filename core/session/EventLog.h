#pragma once

#include "core/protocol/Event.h"

#include <QLoggingCategory>

namespace systole {

/// Returns the logging category for session events. Its info messages are off unless logging is enabled.
const QLoggingCategory &sessionLog();

/// Logs that the event happened. The line never contains text from the user, a model, a file or a server.
void logEvent(const QString &sessionId, const EventData &event);

} // namespace systole
