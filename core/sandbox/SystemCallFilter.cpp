#include "core/sandbox/SystemCallFilter.h"

#include "core/platform/Files.h"

#include <QList>

#include <memory>

#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/socket.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr scmp_datum_t socketTypeMask = 0xf;

class Rules
{
public:
    void add(quint32 action, int call, const QList<scmp_arg_cmp> &conditions = {})
    {
        m_isValid = m_isValid
            && ::seccomp_rule_add_array(m_context.get(), action, call, conditions.size(),
                                        conditions.constData())
                == 0;
    }

    Result<QByteArray> compile() const
    {
        const FileDescriptor file = memoryFile({});
        if (!m_isValid || !file || ::seccomp_export_bpf(m_context.get(), file.get()) != 0)
            return fail(ErrorKind::Unavailable, u"The seccomp filter could not be made."_s);
        return contentOf(file);
    }

private:
    std::unique_ptr<void, void (*)(void *)> m_context{::seccomp_init(SCMP_ACT_ALLOW), ::seccomp_release};
    bool m_isValid = m_context != nullptr;
};

} // namespace

Result<SystemCallFilter> SystemCallFilter::make(UnixSockets sockets)
{
    const bool brokered = sockets == UnixSockets::Brokered;
    const quint32 noSuchFamily = SCMP_ACT_ERRNO(EAFNOSUPPORT);
    Rules rules;
    for (scmp_datum_t family = 0; family < AF_NETLINK; ++family) {
        if (family != AF_INET && family != AF_INET6 && (family != AF_UNIX || !brokered))
            rules.add(noSuchFamily, SCMP_SYS(socket), {{0, SCMP_CMP_EQ, family}});
    }
    rules.add(noSuchFamily, SCMP_SYS(socket), {{0, SCMP_CMP_GT, AF_NETLINK}});

    // A datagram socket can send to any address without connecting.
    for (const scmp_datum_t type : {SOCK_DGRAM, SOCK_RAW}) {
        const scmp_arg_cmp isOfType{1, SCMP_CMP_MASKED_EQ, socketTypeMask, type};
        rules.add(noSuchFamily, SCMP_SYS(socketpair), {isOfType});
        rules.add(noSuchFamily, SCMP_SYS(socket), {{0, SCMP_CMP_EQ, AF_UNIX}, isOfType});
    }

    // io_uring connects without a system call, and the kernel's keyring holds credentials.
    for (const int call :
         {SCMP_SYS(io_uring_setup), SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key)})
        rules.add(SCMP_ACT_ERRNO(ENOSYS), call);

    if (brokered) {
        rules.add(SCMP_ACT_NOTIFY, SCMP_SYS(connect));
        // With its own seccomp listener, a command could answer calls in place of the broker.
        const scmp_datum_t listener = SECCOMP_FILTER_FLAG_NEW_LISTENER;
        rules.add(SCMP_ACT_ERRNO(EBUSY), SCMP_SYS(seccomp), {{1, SCMP_CMP_MASKED_EQ, listener, listener}});
    }

    const auto program = rules.compile();
    if (!program)
        return fail(program);
    // A signal must not restart a connect() that the broker has begun.
    constexpr int brokerFlags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    return SystemCallFilter{*program, brokered ? brokerFlags : 0};
}

} // namespace systole
