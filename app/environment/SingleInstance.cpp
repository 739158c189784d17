#include "app/environment/SingleInstance.h"

#include "core/base/StreamMessages.h"
#include "core/platform/Files.h"
#include "core/serve/EngineSocket.h"

#include <QFile>
#include <QFileInfo>
#include <QLocalSocket>

#include <QDir>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int attempts = 3;
constexpr int backlog = 8;
constexpr timeval answerTimeout{.tv_sec = 10};

/// Returns nullopt if the window is closing, and so does not answer.
std::optional<bool> ask(const FileDescriptor &socket, const QStringList &request)
{
    QFile connection;
    if (!ownPeerOf(socket.get())
        || !connection.open(socket.get(), QIODevice::ReadWrite | QIODevice::Unbuffered))
        return false;
    sendMessage(connection, request);
    return receiveMessage<bool>(connection);
}

} // namespace

SingleInstance::Role SingleInstance::negotiate(const QString &dataFolder, const QString &setUp,
                                               const SessionChoice &choice)
{
    // The socket has an abstract name, which leaves no file behind after a crash. Any user can reach such a
    // name, so both ends check who the other is.

    sockaddr_un address{.sun_family = AF_UNIX};
    const QByteArray name = "systole-" + digestOf(dataFolder.toUtf8()).toLatin1().first(32);
    std::ranges::copy(name, std::next(std::begin(address.sun_path)));
    const auto *generic = reinterpret_cast<const sockaddr *>(&address);
    const auto size = socklen_t(offsetof(sockaddr_un, sun_path) + 1 + name.size());
    QString folder = choice.folder.isEmpty() || !choice.host().isEmpty()
        ? choice.folder
        : QFileInfo(choice.folder).absoluteFilePath();
    if (folder.isEmpty() && choice.kind == SessionChoice::Kind::New
        && isProjectByDefault(QDir::currentPath()))
        folder = QDir::currentPath();
    const QStringList request{setUp, QString::number(std::to_underlying(choice.kind)), folder, choice.id,
                              qEnvironmentVariable("XDG_ACTIVATION_TOKEN")};
    for (int attempt = 0; attempt < attempts; ++attempt) {
        FileDescriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
        if (::bind(socket.get(), generic, size) == 0 && ::listen(socket.get(), backlog) == 0)
            return {.socket = std::move(socket)};
        for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
            ::setsockopt(socket.get(), SOL_SOCKET, direction, &answerTimeout, sizeof(answerTimeout));
        if (const auto isTaken =
                ::connect(socket.get(), generic, size) == 0 ? ask(socket, request) : std::nullopt)
            return {*isTaken, FileDescriptor()};
    }
    return {false, FileDescriptor()};
}

SingleInstance::SingleInstance(const FileDescriptor &socket, const QString &setUp)
    : m_setUp(setUp)
{
    m_server.listen(::fcntl(socket.get(), F_DUPFD_CLOEXEC, 0));
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *client = m_server.nextPendingConnection()) {
            connect(client, &QLocalSocket::disconnected, client, &QObject::deleteLater);
            if (ownPeerOf(int(client->socketDescriptor())))
                connect(client, &QLocalSocket::readyRead, this, [this, client] { answer(client); });
            else
                client->abort();
        }
    });
}

void SingleInstance::answer(QLocalSocket *client)
{
    const auto request = receiveMessage<QStringList>(*client);
    if (!request)
        return;
    const bool isTaken = request->value(0) == m_setUp;
    sendMessage(*client, isTaken);
    client->flush();
    if (isTaken)
        emit requested({SessionChoice::Kind(request->value(1).toInt()), request->value(2), request->value(3)},
                       request->value(4));
}

} // namespace systole
