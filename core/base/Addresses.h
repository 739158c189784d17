#pragma once

#include <QHostAddress>

namespace systole {

/// Returns true if `address` belongs to this machine or a private network. IPv4 addresses that are embedded
/// in IPv6 addresses are recognised too.
bool isPrivateAddress(const QHostAddress &address);

/// Returns true if `host` is a private address, "localhost" or a subdomain of "localhost".
bool isPrivateHost(const QString &host);

} // namespace systole
