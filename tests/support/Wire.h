#pragma once

#include "core/model/ModelClient.h"

namespace systole::testing {

/// A response of any of the APIs as server-sent events, with the usage that sse() reports.
QByteArray sseOf(Api api, const QList<Block> &blocks, StopReason stop = StopReason::EndTurn);

/// Events whose data is JSON written with single quotes.
QByteArray eventsOf(const QByteArrayList &data);

/// What an adapter makes of a stream that arrives in these pieces.
struct Decoded {
    std::expected<Reply, ModelError> reply;
    QString shownText;
    QString shownThinking;
    QList<ToolCall> startedCalls;

    static Decoded from(Api api, const QByteArrayList &pieces);
};

/// A request's history in words that do not depend on its API, without Systole's notes: "user:Go.",
/// "thinking", "model:Well.", "call:Read", "result:1 apple", "image". It is fatal if a call and its result do
/// not pair up.
QStringList historyOf(const QJsonObject &body);

} // namespace systole::testing
