#include "tests/support/UserNamespaces.h"

#include <QtGlobal>

#include <cerrno>
#include <memory>

#include <seccomp.h>

namespace systole::testing {

void denyUserNamespaces()
{
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                   seccomp_release);
    if (seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_TSYNC, 1) != 0
        || seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0) != 0
        || seccomp_load(filter.get()) != 0)
        qFatal("The seccomp filter could not be loaded");
}

} // namespace systole::testing
