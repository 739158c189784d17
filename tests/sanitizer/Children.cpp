// Lets programs that start child processes through Qt run under ThreadSanitizer.

#include <array>

#include <linux/sched.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer names these.
extern "C" {

int __interceptor_clone(int (*work)(void *), void *stack, int flags, void *argument, int *pidfd, void *tls,
                        int *childId);

/// Gives the child its own memory. Qt asks to share the parent's, but the sanitizer assumes that no child
/// does.
int clone(int (*work)(void *), void *, int flags, void *argument, int *pidfd)
{
    alignas(64) static std::array<char, 1 << 20> stack;
    return __interceptor_clone(work, stack.data() + stack.size(), flags & ~(CLONE_VM | CLONE_VFORK), argument,
                               pidfd, nullptr, nullptr);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
