#pragma once

#include "core/protocol/Event.h"

#include <QLoggingCategory>

namespace systole {

/// It is off unless a log is kept.
const QLoggingCategory &sessionLog();

/// Logs that the event happened. No text of the user's, a model's, a file's or a server's goes into the line.
void logEvent(const QString &sessionId, const EventData &event);

} // namespace systole
