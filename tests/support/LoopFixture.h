#pragma once

#include "core/context/LayeredCompactor.h"
#include "core/loop/TurnRunner.h"
#include "tests/support/FakeModel.h"
#include "tests/support/ToolFixture.h"

namespace systole::testing {

/// Sets up a TurnRunner with the real tools, compactor and transcript file, a FakeModel and a FakeClock.
class LoopFixture : public ToolFixture
{
public:
    /// `settings` is the JSON of a settings file, with single quotes. It supplies rules and hooks.
    explicit LoopFixture(const QByteArray &settings = "{}");
    ~LoopFixture();

    /// Discards all state in memory, as a crash would.
    void crash();
    /// Discards all state in memory, and restarts from the transcript file.
    void reload();
    QString transcriptPath() const;

    void submit(const QString &prompt = QStringLiteral("Go."), Delivery delivery = Delivery::Queued) const;

    /// Waits for the next turn to end.
    EndReason end();

    /// Waits for an open request and outlines its messages, as in "user:Go. model:thinking+call tool:result".
    QString history(QuerySource source = QuerySource::Main);
    /// Waits for an open request, and returns all of its text.
    QString sentText(QuerySource source = QuerySource::Main);
    /// Waits for an open request, and returns the reason why the loop sent it.
    std::optional<ContinueReason> reason();

    QList<Boundary::Cause> boundaries() const;

    template <typename Data>
    QList<Data> emitted() const
    {
        return only<Data>(events);
    }

    FakeModel model;
    QueryConfig config{.model = modelInfo(QStringLiteral("claude-sonnet-5-6")), .maxRetries = 2};
    PromptPrefix prefix{{QStringLiteral("System")}};
    QList<Message> reminders;
    QList<EventData> events;
    std::unique_ptr<Transcript> transcript;
    std::unique_ptr<LayeredCompactor> compactor;
    std::unique_ptr<TurnRunner> loop;

private:
    void startWith(TranscriptFile file);

    int m_ids = 0;
    int m_endsSeen = 0;
};

QString textOf(const ModelRequest &request);

} // namespace systole::testing
