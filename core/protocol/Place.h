#pragma once

namespace systole {

/// Says where changes to the project's files go.
enum class Place {
    Project, ///< The real files.
    Draft,
    Trial ///< A throwaway overlay, whose changes are reviewed once the command has ended.
};

} // namespace systole
