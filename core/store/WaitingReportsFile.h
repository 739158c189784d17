#pragma once

#include "core/base/Result.h"
#include "core/conversation/Message.h"

namespace systole {

/// Keeps the output of the user's own commands until it can join the transcript, which is not while a tool
/// call waits for its result.
class WaitingReportsFile
{
public:
    explicit WaitingReportsFile(const QString &sessionFolder);

    /// An empty list removes the file.
    Result<void> save(const QList<Message> &reports) const;
    QList<Message> load() const;

private:
    QString m_path;
};

} // namespace systole
