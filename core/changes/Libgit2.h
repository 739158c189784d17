#pragma once

#include <memory>

#include <git2/repository.h>

namespace systole {

/// Call before using libgit2. It is put off until then because it loads the system's certificates.
void initialiseLibgit2();

template <auto Free>
struct GitDeleter {
    template <typename T>
    void operator()(T *object) const
    {
        Free(object);
    }
};

template <typename T, auto Free>
using GitPtr = std::unique_ptr<T, GitDeleter<Free>>;

/// Calls one of libgit2's functions that give an object through their first argument. Null if it fails.
template <typename T, auto Free, typename... Arguments>
GitPtr<T, Free> makeGit(auto make, Arguments... arguments)
{
    T *made = nullptr;
    make(&made, arguments...);
    return GitPtr<T, Free>(made);
}

} // namespace systole
