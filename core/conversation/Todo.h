#pragma once

#include "core/base/EnumNames.h"

namespace systole {

struct Todo {
    enum class Status { Pending, InProgress, Completed };

    QString content;
    Status status = Status::Pending;
    bool operator==(const Todo &) const = default;
};

inline constexpr auto todoStatusNames = enumNames<Todo::Status>({
    {Todo::Status::Pending, u"pending"},
    {Todo::Status::InProgress, u"in_progress"},
    {Todo::Status::Completed, u"completed"},
});

} // namespace systole
