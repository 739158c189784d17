#pragma once

#include "tests/support/Scratch.h"

namespace systole::fixture {

/// An answer with prose, a list and code, of about 700 characters.
QString sampleAnswer(int number);

/// Stores a session of that many messages, and returns its id. A quarter each are prompts, responses with a
/// call, results of 30 lines, and sample answers. All but the last 100 have been compacted.
QString storeSession(const testing::Scratch &scratch, int messages);

} // namespace systole::fixture
