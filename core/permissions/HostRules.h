#pragma once

#include "core/permissions/Action.h"
#include "core/permissions/Policy.h"

#include <QHostAddress>

namespace systole {

/// Returns `text`, an entry of a command's `allowed_domains`, in the form that rules match: a host,
/// "*.domain",
/// "*", or "host:port". This machine is always "localhost:port". Fails with a message for the model.
Result<QString> parseHostEntry(const QString &text);

/// Returns the port of an entry such as "localhost:5432", or 0 for an entry that names another host.
quint16 localPortIn(const QString &entry);

/// Returns true if the entry names this machine or a private address.
bool isPrivateEntry(const QString &entry);

/// Returns what the Network rules are tested on: "domain:HOST" for each host, and "port:N" for a forwarded
/// port.
QStringList networkSubjects(const Action &action);

/// Returns the first of `rules` that is a Network rule and matches `subject`, or null.
const Rule *networkRuleFor(const QList<Rule> &rules, const QString &subject);

/// Decides which hosts one command may reach, once the command has been allowed to use the network.
struct HostRules {
    enum class Access {
        None,
        PublicOnly, ///< The host may be reached, unless its name leads to a private address.
        PrivateNetwork, ///< The name may lead to a private address, but not to this machine or to cloud
                        ///< metadata.
        Any
    };

    QStringList entries; ///< What the command has been granted, in the form of parseHostEntry().
    QList<Rule> allow;
    QList<Rule> restrictions; ///< The deny rules, and the ask rules that the user has not answered.

    Access accessTo(const QString &host, quint16 port) const;

    /// Returns true if a host with this access may be reached at `address`, to which its name leads.
    static bool admits(Access access, const QHostAddress &address);
};

} // namespace systole
