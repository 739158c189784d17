#include "core/mcp/ServerLocks.h"

#include "core/platform/Files.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxHolderBytes = 16 << 10;

} // namespace

ServerLocks::ServerLocks(const Options &options)
    : m_options(options)
{
}

Result<void> ServerLocks::acquire(const QString &server, const QObject &user)
{
    if (holds(server) && m_locks.at(server).user == &user)
        return {};
    const QString folder = m_options.folder + u'/' + digestOf(server.toUtf8()).first(16);
    const QString holderFile = folder + u"/holder.txt"_s;
    auto lock = lockFolder(folder, LockMode::ExclusiveIfFree);
    if (!lock) {
        const auto holder = readRegularFile(holderFile, maxHolderBytes);
        if (!holder)
            return fail(lock);
        return fail(
            ErrorKind::Conflict,
            u"Not run: the server %1 serves one agent at a time, and %2 has it until its turn ends. Do other work meanwhile, or tell the user."_s
                .arg(server, holds(server) ? u"another agent of this session"_s : decodeText(*holder)));
    }
    if (auto saved = saveFile(holderFile, m_options.holder.toUtf8()); !saved)
        return saved;
    m_locks.emplace(server, Lock{&user, std::move(*lock)});
    connect(&user, &QObject::destroyed, this, &ServerLocks::release, Qt::UniqueConnection);
    emit changed();
    return {};
}

void ServerLocks::release(const QObject *user)
{
    if (std::erase_if(m_locks, [user](const auto &lock) { return lock.second.user == user; }) > 0)
        emit changed();
}

} // namespace systole
