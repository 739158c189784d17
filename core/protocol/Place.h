#pragma once

namespace systole {

/// Where changes to the project's files go.
enum class Place { Project, Draft };

} // namespace systole
