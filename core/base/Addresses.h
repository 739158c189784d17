#pragma once

#include <QHostAddress>
#include <QUrl>

namespace systole {

/// Returns true if `address` belongs to this machine or a private network. IPv4 addresses that are embedded
/// in IPv6 addresses are recognised too.
bool isPrivateAddress(const QHostAddress &address);

/// Returns true if `host` is a private address, "localhost" or a subdomain of "localhost".
bool isPrivateHost(const QString &host);

/// Returns true if secrets may go to `url`: it is https, or http on this machine.
bool isSecureAddress(const QUrl &url);

} // namespace systole
