#pragma once

#include <memory>

namespace systole {

/// Call before using libgit2. It is put off until then because it loads the system's certificates.
void initialiseGit();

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

} // namespace systole
