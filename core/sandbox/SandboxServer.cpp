#include "core/sandbox/SandboxServer.h"

#include "core/platform/Files.h"
#include "core/platform/OpenFileLimit.h"
#include "core/platform/Spawn.h"
#include "core/sandbox/ConnectBroker.h"

#include <array>

#include <linux/nsfs.h>
#include <sys/ioctl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int waitLimitMs = 10'000;

} // namespace

Result<std::shared_ptr<const SandboxServer>> SandboxServer::start(const SystemCallFilter &filter,
                                                                  const QString &privateTmp)
{
    auto server = std::make_shared<SandboxServer>();
    const FileDescriptor complaints = memoryFile({});
    {
        auto [ours, theirs] = MessageSocket::createPair();
        server->m_socket = std::move(ours);
        const ProcessSpec program{
            ownHelper(u"systole-sandbox"_s), {QString::number(openFileLimitForChildren())}, u"/"_s};
        const auto process = spawn(program, {theirs.descriptor(), -1, complaints.get()});
        if (!process)
            return fail(process);
        server->m_process = *process;
    }
    if (server->greet(filter, privateTmp))
        return server;
    server.reset();
    return fail(ErrorKind::Unavailable, QString::fromUtf8(contentOf(complaints)).simplified());
}

SandboxServer::~SandboxServer()
{
    if (m_process <= 0)
        return;
    // The program exits after the last process in the sandbox, and one that waits for a disk may never end.
    m_socket.shutDown();
    waitForExit(m_process, waitLimitMs);
}

bool SandboxServer::greet(const SystemCallFilter &filter, const QString &privateTmp)
{
    const auto next = [this] {
        return m_socket.waitForReadyRead(waitLimitMs) ? m_socket.receive() : std::nullopt;
    };
    m_socket.send(filter.flags, std::array{memoryFile(filter.program).get()});
    auto greeting = next();
    if (!greeting || greeting->descriptors.empty())
        return false;
    std::vector<FileDescriptor> &descriptors = greeting->descriptors;
    FileDescriptor user(::ioctl(descriptors[0].get(), NS_GET_USERNS));
    m_network = std::make_shared<NetworkNamespace>(std::move(user), std::move(descriptors[0]));
    if (descriptors.size() > 1)
        startConnectBroker({std::move(descriptors[1]), privateTmp});
    return next().has_value();
}

Result<MessageSocket> SandboxServer::request(server::RequestKind kind, const std::string &encoded,
                                             const QList<int> &descriptors) const
{
    auto [ours, theirs] = MessageSocket::createPair();
    const FileDescriptor file = memoryFile(QByteArrayView(encoded));
    if (!m_socket.send(int(kind), QList{theirs.descriptor(), file.get()} + descriptors))
        return fail(ErrorKind::Unavailable,
                    u"The sandbox does not answer (%1). The user has to open the session again."_s.arg(
                        qt_error_string(errno)));
    return std::move(ours);
}

} // namespace systole
