#pragma once

#include "core/sandbox/MessageSocket.h"
#include "core/sandbox/NetworkNamespace.h"
#include "core/sandbox/ServerProtocol.h"
#include "core/sandbox/SystemCallFilter.h"

#include <QList>

namespace systole {

/// Owns the process `systole-sandbox`, which runs for as long as a session lasts. It makes
/// the namespaces and loads the filter once, so that a command only costs a fork and its mounts. This class
/// is thread-safe.
class SandboxServer
{
public:
    /// Starts the server and waits for its self-test. On failure, the error holds the program's complaint.
    static Result<std::shared_ptr<const SandboxServer>> start(const SystemCallFilter &filter,
                                                              const QString &privateTmp);

    /// Ends every process in the sandbox, and waits until they are gone.
    ~SandboxServer();

    /// Returns the network that the server's commands share.
    const NetworkPtr &network() const { return m_network; }

    /// Sends a request, and returns the socket on which its answers arrive.
    Result<MessageSocket> request(server::RequestKind kind, const std::string &encoded,
                                  const QList<int> &descriptors = {}) const;

private:
    bool greet(const SystemCallFilter &filter, const QString &privateTmp);

    pid_t m_process = 0;
    MessageSocket m_socket;
    NetworkPtr m_network;
};

} // namespace systole
