#include "core/git/Libgit2.h"

#include <git2/global.h>

#include <mutex>

namespace systole {

void initialiseLibgit2()
{
    static std::once_flag once;
    std::call_once(once, git_libgit2_init);
}

} // namespace systole
