#pragma once

#include <QString>

#include <expected>

namespace systole {

enum class ErrorKind {
    NotFound,
    NotAFile,
    NotText,
    TooLarge,
    InvalidInput,
    Conflict,
    Cancelled,
    Unavailable,
    Io
};

struct Error {
    ErrorKind kind;
    QString message;
};

template <typename T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(ErrorKind kind, const QString &message)
{
    return std::unexpected(Error{kind, message});
}

template <typename T>
std::unexpected<Error> fail(const Result<T> &failed)
{
    return std::unexpected(failed.error());
}

} // namespace systole
