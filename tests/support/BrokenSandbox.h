#pragma once

#include "tests/support/Scratch.h"

namespace systole::testing {

/// Makes bubblewrap fail while this object exists, as it does where user namespaces are restricted.
class BrokenSandbox
{
public:
    explicit BrokenSandbox(const Scratch &scratch);
    ~BrokenSandbox() { qputenv("PATH", m_path); }

private:
    QByteArray m_path = qgetenv("PATH");
};

} // namespace systole::testing
