#pragma once

#include "app/headless/RunSummary.h"
#include "core/protocol/KeySource.h"
#include "core/store/Project.h"

namespace systole {

/// The JSON output of a headless run; docs/headless.md describes it.
class JsonLines
{
public:
    explicit JsonLines(const QString &sessionId);

    QByteArray init(const Project &project, KeySource keySource, const QList<McpStatus> &servers) const;

    /// None for most events.
    QByteArrayList linesFor(const Event &event) const;

    QByteArray result(const RunSummary &summary) const;

private:
    QByteArray line(const QString &type, QJsonObject fields) const;
    QByteArrayList messageLines(const Message &message, const QJsonValue &parentCallId) const;
    QByteArray boundaryLine(const Boundary &boundary) const;
    QByteArray retryLine(const RetryWait &wait) const;

    QString m_sessionId;
};

} // namespace systole
