#include "core/process/SystemCallFilter.h"

#include <memory>

#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr scmp_datum_t socketTypeMask = 0xf;

class Filter
{
public:
    void refuse(int call, int error, const QList<scmp_arg_cmp> &conditions = {})
    {
        m_whole = m_whole
            && ::seccomp_rule_add_array(m_context.get(), SCMP_ACT_ERRNO(error), call, conditions.size(),
                                        conditions.constData())
                == 0;
    }

    bool writeTo(const FileDescriptor &file) const
    {
        return m_whole && ::seccomp_export_bpf(m_context.get(), file.get()) == 0;
    }

private:
    std::unique_ptr<void, void (*)(void *)> m_context{::seccomp_init(SCMP_ACT_ALLOW), ::seccomp_release};
    bool m_whole = m_context != nullptr;
};

} // namespace

Result<FileDescriptor> makeSystemCallFilter()
{
    Filter filter;
    for (scmp_datum_t family = 0; family < AF_NETLINK; ++family) {
        if (family != AF_INET && family != AF_INET6)
            filter.refuse(SCMP_SYS(socket), EAFNOSUPPORT, {{0, SCMP_CMP_EQ, family}});
    }
    filter.refuse(SCMP_SYS(socket), EAFNOSUPPORT, {{0, SCMP_CMP_GT, AF_NETLINK}});

    // Unlike a pair of streams, a pair of datagram sockets can send to any other address.
    for (const scmp_datum_t type : {SOCK_DGRAM, SOCK_RAW})
        filter.refuse(SCMP_SYS(socketpair), EAFNOSUPPORT, {{1, SCMP_CMP_MASKED_EQ, socketTypeMask, type}});

    // io_uring makes sockets without a system call, and the kernel's keyring holds credentials.
    for (const int call :
         {SCMP_SYS(io_uring_setup), SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key)})
        filter.refuse(call, ENOSYS);

    FileDescriptor file(::memfd_create("seccomp", MFD_CLOEXEC));
    if (!file || !filter.writeTo(file))
        return fail(ErrorKind::Unavailable, u"The seccomp filter could not be made."_s);
    return file;
}

} // namespace systole
