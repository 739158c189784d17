#pragma once

#include "tests/support/Scratch.h"

#include <QSslConfiguration>

namespace systole::testing {

/// Returns a server's configuration for localhost, and leaves its certificate in `certificate.pem`.
QSslConfiguration selfSignedConfiguration(const Scratch &scratch);

} // namespace systole::testing
