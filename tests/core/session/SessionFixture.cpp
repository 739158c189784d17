#include "tests/core/session/SessionFixture.h"

#include "core/model/HttpModelClient.h"
#include "core/session/QueryEngine.h"
#include "core/workspace/DiskWorkspace.h"
#include "tests/support/JsonConnection.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

class GatedWorkspace final : public Workspace
{
public:
    GatedWorkspace(const QString &root, const QString &journals, SessionFixture::WriteGate &gate)
        : m_disk(root, journals)
        , m_gate(gate)
    {
    }

    QString root() const override { return m_disk.root(); }
    Place place() const override { return m_disk.place(); }
    FileTree files() const override { return m_disk.files(); }
    ProcessSpec process(const QString &program, const QStringList &arguments) const override
    {
        return m_disk.process(program, arguments);
    }
    Result<void> apply(const ChangeSet &changes, const FileMoves &moves) override
    {
        if (m_gate.isShut) {
            m_gate.arrivals.release();
            m_gate.passes.acquire();
        }
        return m_disk.apply(changes, moves);
    }

private:
    DiskWorkspace m_disk;
    SessionFixture::WriteGate &m_gate;
};

} // namespace

void addTransports()
{
    QTest::addColumn<bool>("usesJson");
    QTest::newRow("in-process") << false;
    QTest::newRow("JSON") << true;
}

SessionFixture::~SessionFixture()
{
    releaseWrites();
    session.reset();
}

void SessionFixture::addHook(const QString &event, const QString &command)
{
    const QJsonObject hook{{u"type"_s, u"command"_s}, {u"command"_s, command}};
    m_hooks.insert(event, QJsonArray{QJsonObject{{u"hooks"_s, QJsonArray{hook}}}});
}

void SessionFixture::open(const QByteArray &settings)
{
    QJsonObject all = json(settings);
    all.insert(u"hooks", m_hooks);
    scratch.write(u"../home/.config/systole/settings.json"_s, QJsonDocument(all).toJson());
    start({.folder = scratch.root()});
}

void SessionFixture::reopen()
{
    session->send(request::Close{u"other"_s});
    waitUntilClosed();
    start({.kind = SessionChoice::Kind::Stored, .id = session->sessionId()});
}

void SessionFixture::start(const SessionChoice &choice)
{
    const Locations locations = scratch.locations();
    const SessionSetup setup{
        .plan = planSession(choice, locations, {.environment = {{u"baseUrl"_s, server.url().toString()}}})
                    .value(),
        .locations = locations,
        .makeModelClient = [this](Clock &clock) { return std::make_unique<HttpModelClient>(m_key, clock); },
        .makeWorkspace =
            [this, root = scratch.root(), locations] {
                return std::make_unique<GatedWorkspace>(root, locations.undoJournals(), m_writes);
            }};
    session = std::make_unique<QueryEngine>(setup);
    QFETCH_GLOBAL(const bool, usesJson);
    if (usesJson)
        session = std::make_unique<JsonConnection>(std::move(session));
    m_isClosed = false;
    QObject::connect(session.get(), &SessionConnection::eventEmitted,
                     [this](const Event &event) { events.append(event.data); });
    QObject::connect(session.get(), &SessionConnection::closed, [this] { m_isClosed = true; });
    sync();
}

void SessionFixture::waitUntilClosed() const
{
    waitUntil([this] { return m_isClosed; });
}

void SessionFixture::submit(const QString &prompt)
{
    QVERIFY(ask(request::Submit{{prompt}}));
}

void SessionFixture::runTurn(const QList<Block> &calls)
{
    if (!calls.isEmpty())
        server.say(calls);
    server.say(u"Done."_s);
    submit();
    QCOMPARE(next<TurnEnded>().turnResult.end, EndReason::Completed);
}

void SessionFixture::sync()
{
    std::ignore = ask(request::InspectContext());
    QCoreApplication::processEvents();
}

void SessionFixture::waitForHeldWrite()
{
    waitUntil([this] { return m_writes.arrivals.tryAcquire(); });
}

void SessionFixture::releaseWrites()
{
    if (m_writes.isShut.exchange(false))
        m_writes.passes.release();
}

} // namespace systole::testing
