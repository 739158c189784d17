#include "tests/bench/window/LongSession.h"

#include "core/base/NewId.h"
#include "core/store/SessionStore.h"
#include "core/transcript/Transcript.h"
#include "tests/support/Calls.h"

using namespace Qt::StringLiterals;

namespace systole::bench {
namespace {

constexpr int messagesPerRound = 4;
constexpr int roundsBetweenCompactions = 25;

void compact(Transcript &transcript)
{
    Boundary boundary{.cause = Boundary::Cause::Autocompact, .summary = sampleAnswer(0)};
    for (const MessagePtr &message : transcript.projection().messages())
        boundary.removed.append(message->id);
    transcript.add(boundary);
}

} // namespace

QString sampleAnswer(int number)
{
    return u"**Step %1 is done.** `delay()` in relay/retry.py:31 only saw the attempt number, so every "
           u"attempt was "
           "spent at once. It now takes the server's hint first, and falls back to a wait that doubles each "
           "time.\n\n"
           "- The header can hold seconds or a date, and both are read.\n"
           "- A hint above the cap is lowered to it, so that no server can stall the client.\n\n"
           "```python\ndef delay(self, attempt, response):\n    hint = retry_after(response.headers)\n"
           "    if hint is not None:\n        return min(hint, self.max_delay)\n"
           "    return self.base_delay * 2 ** attempt  # step %1\n```\n\n"
           "The tests cover both forms of the header, a missing one, and one that is no number at all.\n\n"_s
               .arg(number);
}

QString storeSession(const testing::Scratch &scratch, int messages)
{
    QString id = newId();
    SystemClock clock;
    Transcript transcript(
        TranscriptFile::forNewSession(SessionStore(scratch.locations()).transcriptPath(id), scratch.root()),
        clock, newId);
    for (int round = 0; round < messages / messagesPerRound; ++round) {
        if (round > 0 && round % roundsBetweenCompactions == 0)
            compact(transcript);
        const ToolCall call = testing::readCall(u"relay/module_%1.py"_s.arg(round));
        const QString lines = u"12\t    value = compute(value, %1)\n"_s.arg(round).repeated(30);
        transcript.add({.blocks = {{Text{u"Now do step %1, and keep the tests green."_s.arg(round)}}}});
        transcript.add(
            {.author = Author::Model, .blocks = {{Text{u"I will read the module first."_s}}, {call}}});
        transcript.add({.author = Author::Tool,
                        .blocks = {{ToolResult{call.id, lines}}},
                        .report = {.summary = u"30 lines"_s}});
        transcript.add({.author = Author::Model, .blocks = {{Text{sampleAnswer(round)}}}});
    }
    return id;
}

} // namespace systole::bench
