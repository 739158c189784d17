#pragma once

#include "core/model/KeyStore.h"
#include "core/protocol/SessionConnection.h"
#include "core/protocol/StoredSession.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

#include <QSemaphore>

namespace systole::testing {

/// Makes a test class run twice: in-process, and through JSON. Call it from initTestCase_data().
void addTransports();

/// Runs a whole session on its own thread, with a scripted server and no widgets. The test is the front end.
class SessionFixture
{
public:
    /// Lets a test hold the session in the middle of a write to the project.
    struct WriteGate {
        std::atomic<bool> isShut = false;
        QSemaphore arrivals;
        QSemaphore passes;
    };

    SessionFixture() = default;
    ~SessionFixture();
    Q_DISABLE_COPY_MOVE(SessionFixture)

    /// Opens the session. `settings` is the user's settings JSON, with single quotes. Call addHook() first.
    void open(const QByteArray &settings = "{}");
    void addHook(const QString &event, const QString &command);
    /// Closes the session, unless a Close request has been sent, and opens it again from its file.
    void reopen();
    void waitUntilClosed() const;

    /// Opens a session in place of one that has closed.
    void start(const SessionChoice &choice);
    /// Sends the request, and waits for its reply.
    template <typename Data>
    auto ask(const Data &data)
    {
        return waitFor(session->send(data));
    }
    void submit(const QString &prompt = QStringLiteral("Go."));
    /// Submits a prompt that the model answers with these calls and then with text, and waits for the end.
    void runTurn(const QList<Block> &calls = {});
    /// Waits until the session has handled all earlier requests, and their events have arrived.
    void sync();

    void holdWrites() { m_writes.isShut = true; }
    void waitForHeldWrite();
    void releaseWrites();

    template <typename Data>
    QList<Data> eventsOf() const
    {
        return only<Data>(events);
    }
    /// Waits for the first event of this type that next() has not returned yet.
    template <typename Data>
    Data next()
    {
        qsizetype &seen = m_seen[EventData(Data()).index()];
        waitUntil([&] { return eventsOf<Data>().size() > seen; });
        return eventsOf<Data>().at(seen++);
    }

    Scratch scratch;
    SseServer server;
    QList<EventData> events;
    std::unique_ptr<SessionConnection> session;

private:
    SingleKey m_key{QStringLiteral("sk-scripted")};
    WriteGate m_writes;
    QJsonObject m_hooks;
    QHash<std::size_t, qsizetype> m_seen;
    bool m_isClosed = false;
};

} // namespace systole::testing
