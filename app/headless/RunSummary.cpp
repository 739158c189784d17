#include "app/headless/RunSummary.h"

#include "core/base/Overloaded.h"

namespace systole {

void RunSummary::add(const Event &event)
{
    const auto endResponse = [&] {
        apiDuration += event.time - std::exchange(m_responseBegan, std::nullopt).value_or(event.time);
    };
    std::visit(Overloaded{[&](const TurnStarted &) { m_turnBegan = event.time; },
                          [&](const ResponseStarted &) { m_responseBegan = event.time; },
                          [&](const ResponseDiscarded &) { endResponse(); },
                          [&](const MessageRecorded &recorded) {
                              endResponse();
                              answer.add(*recorded.message);
                          },
                          [&](const UsageChanged &changed) { usageTotals = changed.usageTotals; },
                          [&](const PermissionDenied &denied) { denials.append(denied.call); },
                          [&](const CommandAnswered &command) { answer = {command.text}; },
                          [&](const TurnEnded &ended) {
                              end = ended;
                              duration = event.time - m_turnBegan;
                          },
                          [](const auto &) {}},
               event.data);
}

} // namespace systole
