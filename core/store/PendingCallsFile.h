#pragma once

#include "core/calls/PendingCalls.h"
#include "core/transcript/Record.h"

namespace systole {

/// Keeps a session's PendingCalls on disk for as long as their question is open. The methods block on file
/// I/O.
class PendingCallsFile
{
public:
    explicit PendingCallsFile(const QString &sessionFolder);

    Result<void> save(const PendingCalls &pending) const;
    void remove() const;

    /// Returns the stored calls, if they are exactly the calls that lack a result at the end of `records`.
    std::optional<PendingCalls> load(const QList<Record> &records) const;

private:
    QString m_path;
};

} // namespace systole
