#pragma once

#include <QHostAddress>

namespace systole {

/// Whether it leads to this machine or its own network, in whatever form it is written.
bool isPrivateAddress(const QHostAddress &address);

/// Such an address, or a name that can only mean this machine.
bool isPrivateHost(const QString &host);

} // namespace systole
