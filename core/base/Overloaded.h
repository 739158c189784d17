#pragma once

namespace systole {

/// Joins lambdas into one visitor for std::visit.
template <typename... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};

} // namespace systole
