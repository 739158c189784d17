#pragma once

namespace systole::testing {

/// Makes the creation of user namespaces fail in this process and its children, as it does in most
/// containers. This cannot be undone, so it applies to the rest of the test class.
void denyUserNamespaces();

} // namespace systole::testing
