#pragma once

namespace systole::server {

/// Moves this process into new user, mount and network namespaces, in which it has all capabilities and the
/// same user ID. Its next child is the first process of a new PID namespace. Ends the process on failure.
void enterNamespaces();

} // namespace systole::server
