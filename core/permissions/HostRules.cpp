#include "core/permissions/HostRules.h"

#include "core/base/Addresses.h"

#include <QHostAddress>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString hostOfEntry(const QString &entry)
{
    return entry.count(u':') == 1 ? entry.section(u':', 0, 0) : entry;
}

bool isThisMachine(const QString &host)
{
    return host == u"localhost" || QHostAddress(host).isLoopback();
}

} // namespace

Result<QString> parseHostEntry(const QString &text)
{
    if (text == u'*')
        return text;
    const bool hasWildcard = text.startsWith(u"*.");
    const QString named = text.sliced(hasWildcard ? 2 : 0);
    // QUrl also brings the other spellings of an address, such as 0x7f.1, into the usual one.
    const QUrl url(named.contains(u"://") ? named : u"//"_s + named, QUrl::StrictMode);
    const QString host = canonicalHost(url.host(QUrl::FullyEncoded));
    if (!url.isValid() || host.isEmpty() || url.port() == 0)
        return fail(ErrorKind::InvalidInput, u"“%1” in allowed_domains is not a host."_s.arg(text));
    if (isThisMachine(host) && url.port() < 0)
        return fail(
            ErrorKind::InvalidInput,
            u"Name the port of a server on the user's machine, as in localhost:5432. The sandbox's own "
            "servers need no entry. To let the user open a server that the command starts, use forward_port."_s);
    const QString port = url.port() > 0 ? u":%1"_s.arg(url.port()) : QString();
    return (hasWildcard ? u"*."_s : QString()) + (isThisMachine(host) ? u"localhost"_s : host) + port;
}

quint16 localPortIn(const QString &entry)
{
    return hostOfEntry(entry) == u"localhost" ? entry.section(u':', 1).toUShort() : 0;
}

bool isPrivateEntry(const QString &entry)
{
    return isPrivateHost(hostOfEntry(entry));
}

QStringList networkSubjects(const Action &action)
{
    QStringList subjects;
    for (const QString &entry : action.hosts)
        subjects.append(u"domain:"_s + entry);
    if (action.forwardedPort > 0)
        subjects.append(u"port:%1"_s.arg(action.forwardedPort));
    return subjects;
}

const Rule *networkRuleFor(const QList<Rule> &rules, const QString &subject)
{
    const auto matches = [](const Rule &rule, const QString &text) {
        return rule.matchesSubject({.tool = Rule::familyFor(Confinement::Network), .subject = text});
    };
    // A rule for a host covers all of its ports, except on this machine.
    const QString entry = subject.section(u':', 1);
    const QString wholeHost = subject.startsWith(u"domain:") && localPortIn(entry) == 0
        ? u"domain:"_s + hostOfEntry(entry)
        : subject;
    const auto found = std::ranges::find_if(
        rules, [&](const Rule &rule) { return matches(rule, subject) || matches(rule, wholeHost); });
    return found == rules.end() ? nullptr : &*found;
}

HostRules::Access HostRules::accessTo(const QString &host, quint16 port) const
{
    const QString name = isThisMachine(canonicalHost(host)) ? u"localhost"_s : canonicalHost(host);
    const QString withPort = u"%1:%2"_s.arg(name).arg(port);
    const QString subject = u"domain:"_s + (name.contains(u':') ? name : withPort);
    if (networkRuleFor(restrictions, subject))
        return Access::None;

    QList<Rule> exact = allow;
    exact.removeIf([](const Rule &rule) { return !rule.isExact(); });
    const bool isNamed = entries.contains(name) || entries.contains(withPort);
    // A name may lead to a private address without the user knowing, so only a rule vouches for that.
    if (networkRuleFor(exact, subject) || (isNamed && isPrivateHost(name)))
        return isPrivateHost(name) ? Access::Any : Access::PrivateNetwork;

    const auto coversIt = [&](const QString &entry) {
        return entry == u'*'
            || (entry.startsWith(u"*.")
                && (name.endsWith(entry.sliced(1)) || withPort.endsWith(entry.sliced(1))));
    };
    const bool isGranted =
        isNamed || std::ranges::any_of(entries, coversIt) || networkRuleFor(allow, subject);
    return isGranted && !isPrivateHost(name) ? Access::PublicOnly : Access::None;
}

bool HostRules::admits(Access access, const QHostAddress &address)
{
    if (access == Access::Any || !isPrivateAddress(address))
        return access != Access::None;
    const auto isIn = [&address](const QString &range) {
        return address.isInSubnet(QHostAddress::parseSubnet(range));
    };
    return access == Access::PrivateNetwork && !isIn(u"fd00:ec2::/32"_s) && !isIn(u"100.100.100.200/32"_s)
        && std::ranges::any_of(
               u"10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.168.0.0/16 fc00::/7"_s.split(u' '), isIn);
}

} // namespace systole
