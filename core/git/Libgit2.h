#pragma once

#include <memory>

#include <git2/repository.h>

namespace systole {

/// Initialises libgit2. Call this before each use. Initialisation is deferred until the first use because it
/// loads the system's certificates.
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

/// Calls a libgit2 function that returns an object through its first argument. Returns null on failure.
template <typename T, auto Free, typename... Arguments>
GitPtr<T, Free> makeGit(auto make, Arguments... arguments)
{
    T *made = nullptr;
    make(&made, arguments...);
    return GitPtr<T, Free>(made);
}

} // namespace systole
