#pragma once

#include "tests/support/Scratch.h"

namespace systole::testing {

/// While this lives, bubblewrap fails as it does where user namespaces are restricted.
class BrokenSandbox
{
public:
    explicit BrokenSandbox(const Scratch &scratch);
    ~BrokenSandbox() { qputenv("PATH", m_path); }

private:
    QByteArray m_path = qgetenv("PATH");
};

} // namespace systole::testing
