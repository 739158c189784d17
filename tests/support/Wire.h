#pragma once

#include "core/model/ModelClient.h"

namespace systole::testing {

/// Encodes a response of the given API as server-sent events, with the token usage that sse() reports.
QByteArray sseOf(Api api, const QList<Block> &blocks, StopReason stop = StopReason::EndTurn);

/// Builds server-sent events from JSON data written with single quotes.
QByteArray eventsOf(const QByteArrayList &data);

/// The result of decoding a stream, delivered in pieces, with an API's adapter.
struct Decoded {
    std::expected<Reply, ModelError> reply;
    QString shownText;
    QString shownThinking;
    QList<ToolCall> startedCalls;

    static Decoded from(Api api, const QByteArrayList &pieces);
};

/// Describes a request's history in a form that is independent of the API, without Systole's notes:
/// "user:Go.", "thinking", "model:Well.", "call:Read", "result:1 apple", "image". Aborts if the calls and
/// results do not pair up.
QStringList historyOf(const QJsonObject &body);

} // namespace systole::testing
