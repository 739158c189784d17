// Lets programs that start others through Qt run under ThreadSanitizer.

#include <array>

#include <linux/sched.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer names these.
extern "C" {

int __interceptor_clone(int (*work)(void *), void *stack, int flags, void *argument, int *pidfd, void *tls,
                        int *childId);

/// Qt's child shares the parent's memory, and the sanitizer takes every child for one that does not.
int clone(int (*work)(void *), void *, int flags, void *argument, int *pidfd)
{
    alignas(64) static std::array<char, 1 << 20> stack;
    return __interceptor_clone(work, stack.data() + stack.size(), flags & ~(CLONE_VM | CLONE_VFORK), argument,
                               pidfd, nullptr, nullptr);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
