#pragma once

#include "app/SystemBackend.h"
#include "core/remote/Hosts.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/SshHost.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

namespace systole::testing {

/// Plays a window that has one session on another machine. It has no widgets, and its time passes only when
/// it is told to.
class RemoteClient
{
public:
    explicit RemoteClient(const QHash<QString, QString> &keys = {}, const QJsonObject &environment = {})
        : local({.locations = scratch.locations(),
                 .overrides = {.environment = environment},
                 .environmentKeys = keys})
    {
        QObject::connect(&hosts, &Hosts::sessionLost, &hosts, [this] { ++losses; });
        QObject::connect(&hosts, &Hosts::sessionTakenOver, &hosts, [this] { ++takeovers; });
        QObject::connect(
            &hosts, &Hosts::linkChanged, &hosts,
            [this](const QString &host) {
                if (reconnectsAtOnce && hosts.linkOf(host).state == LinkStatus::State::Reconnecting)
                    hosts.connectTo(host);
            },
            Qt::QueuedConnection);
    }

    Backend &box() { return hosts.backendOf(QStringLiteral("box")); }
    LinkStatus link() const { return hosts.linkOf(QStringLiteral("box")); }

    Result<SessionInfo> open(const SessionChoice &choice)
    {
        Result<SessionInfo> info = waitFor(box().prepareSession(choice));
        if (!info)
            return info;
        events.clear();
        session = box().startSession(info->id);
        QObject::connect(session.get(), &SessionConnection::eventEmitted, &hosts,
                         [this](const Event &event) { events.append(event.data); });
        return info;
    }

    Result<SessionInfo> resume(const QString &id)
    {
        return open({.kind = SessionChoice::Kind::Stored, .id = id});
    }

    template <typename Data>
    auto ask(const Data &data)
    {
        return waitFor(session->send(data));
    }

    /// Waits until `count` events of this type have come, and returns the last of those.
    template <typename Data>
    Data await(qsizetype count = 1)
    {
        waitUntil([&] { return only<Data>(events).size() >= count; });
        return only<Data>(events).at(count - 1);
    }

    /// Returns the text of each message of the user and the model, those of the latest history included.
    QStringList conversation() const
    {
        QStringList texts;
        const std::function<void(const EventData &)> add = [&](const EventData &data) {
            if (const auto *history = std::get_if<HistoryLoaded>(&data)) {
                texts.clear();
                for (const Event &event : *history->events)
                    add(event.data);
            } else if (const auto *recorded = std::get_if<MessageRecorded>(&data)) {
                const Message &message = *recorded->message;
                if ((message.author == Author::User || message.author == Author::Model)
                    && !message.text().isEmpty())
                    texts.append(message.text());
            }
        };
        std::ranges::for_each(events, add);
        return texts;
    }

    Scratch scratch;
    FakeClock clock;
    SystemBackend local;
    WindowSettings settings;
    Hosts hosts{local, settings, clock};
    QList<EventData> events;
    int losses = 0;
    int takeovers = 0;
    bool reconnectsAtOnce = true;
    std::unique_ptr<SessionConnection> session;
};

inline request::Decide approvalOf(const ApprovalRequest &question)
{
    const auto *review = std::get_if<ReviewRequest>(&question.subject);
    return {{question.id, true, review ? selectEveryHunk(review->changes, true) : HunkSelection()}};
}

} // namespace systole::testing
