#pragma once

#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

namespace systole {

// These functions check what the types alone cannot, such as that an index lies within its list. The window
// relies on these facts, and another machine is not trusted to keep to them. So a value that fails its check
// is refused when it is read from JSON.

bool isWellFormed(const DiffLine &line);
bool isWellFormed(const LineComment &comment);
bool isWellFormed(const ReviewRequest &review);
bool isWellFormed(const QuestionRequest &request);
bool isWellFormed(const CommandRequest &request);
bool isWellFormed(const CellRun &run);
bool isWellFormed(const TerminalFrame &frame);

} // namespace systole
