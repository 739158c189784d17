#pragma once

#include "core/loop/QueryLoop.h"
#include "tests/support/FakeModel.h"
#include "tests/support/ToolBench.h"

namespace systole::testing {

/// A QueryLoop with the real tools, a model that the test plays, and a fake clock.
class LoopBench : public ToolBench
{
public:
    LoopBench();
    ~LoopBench();

    void submit(const QString &prompt = QStringLiteral("Go."), Delivery delivery = Delivery::Queued);

    /// Waits for the next turn to end.
    End end();

    /// Waits for an open request, and sums up its messages, as in "user:Go. model:thinking+call tool:result".
    QString history();

    template <typename Data>
    QList<Data> reported() const
    {
        QList<Data> found;
        for (const EventData &event : events) {
            if (const auto *data = std::get_if<Data>(&event))
                found.append(*data);
        }
        return found;
    }

    FakeModel model;
    Transcript transcript;
    QueryConfig config{.model = modelInfo(QStringLiteral("claude-sonnet-5-6")), .maxRetries = 2};
    QList<Message> news;
    QList<EventData> events;
    std::unique_ptr<QueryLoop> loop;

private:
    int m_ids = 0;
    int m_endsSeen = 0;
};

} // namespace systole::testing
