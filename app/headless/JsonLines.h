#pragma once

#include "app/headless/RunSummary.h"
#include "core/protocol/KeySource.h"
#include "core/store/Project.h"

namespace systole {

/// Formats the JSON output of a headless run, which docs/headless.md describes.
class JsonLines
{
public:
    explicit JsonLines(const QString &sessionId);

    /// Returns the "init" line, which opens stream-json output.
    QByteArray init(const Project &project, KeySource keySource, const QList<McpStatus> &servers) const;

    /// Returns the output lines for `event`. Most events produce no line.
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
