#pragma once

#include "tests/support/Scratch.h"

namespace systole::bench {

/// Returns an answer of about 700 characters, with prose, a list and code.
QString sampleAnswer(int number);

/// Stores a session of `messages` messages, and returns its id. Prompts, responses with a call, results of 30
/// lines and sample answers each make up a quarter. All but the last 100 messages are compacted.
QString storeSession(const testing::Scratch &scratch, int messages);

} // namespace systole::bench
