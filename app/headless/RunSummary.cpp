#include "app/headless/RunSummary.h"

#include "core/base/Overloaded.h"

namespace systole {

void RunSummary::add(const Event &event)
{
    const auto endResponse = [&] {
        apiDuration += event.time - std::exchange(m_responseBegan, std::nullopt).value_or(event.time);
    };
    std::visit(Overloaded{[&](const TurnStarted &) { began = event.time; },
                          [&](const ResponseStarted &) { m_responseBegan = event.time; },
                          [&](const ResponseDiscarded &) { endResponse(); },
                          [&](const MessageRecorded &recorded) {
                              endResponse();
                              addMessage(*recorded.message);
                          },
                          [&](const SpendingChanged &changed) { spending = changed.spending; },
                          [&](const PermissionDenied &denied) { denials.append(denied.call); },
                          [&](const CommandAnswered &command) { answer = command.text; },
                          [&](const TurnEnded &ended) {
                              end = ended;
                              duration = event.time - began;
                          },
                          [](const auto &) {}},
               event.data);
}

void RunSummary::addMessage(const Message &message)
{
    if (message.author != Author::Model)
        return;
    // An answer that the output limit cut in pieces is still one answer.
    answer = (m_answerGoesOn ? answer : QString()) + message.text();
    m_answerGoesOn = message.cutOff;
}

} // namespace systole
