#include "core/doctor/ProviderChecks.h"

#include "core/base/Proxy.h"
#include "core/protocol/ModelError.h"
#include "core/settings/ModelCatalogue.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class ProviderChecks
{
    Q_DECLARE_TR_FUNCTIONS(Doctor)
    using enum Diagnosis::State;

public:
    static Diagnosis keychain(const Result<QString> &stored)
    {
        if (stored || stored.error().kind == ErrorKind::NotFound)
            return {tr("Keychain"), Passed, tr("It answers.")};
        return {tr("Keychain"), Warning,
                tr("There is none, so a key that you enter lasts for one run. Start GNOME Keyring or "
                   "KWallet, or give the key in a variable or through a helper. (%1)")
                    .arg(stored.error().message)};
    }

    /// A gateway's path and the values of headers may be secret, so the diagnosis has neither.
    static Diagnosis address(const Provider &provider)
    {
        const QString subject = tr("Provider");
        if (provider.baseUrl.isEmpty())
            return {subject, Failed, ModelError{ModelError::Kind::NoAddress}.explanation()};
        const auto proxy = proxyFor(provider.baseUrl);
        if (!proxy)
            return {subject, Failed, proxy.error().message};
        QStringList facts{provider.name, provider.origin().toString(),
                          tr("API %1").arg(apiNames.name(provider.api))};
        if (!proxy->hostName().isEmpty())
            facts.append(tr("through the proxy %1").arg(proxy->hostName()));
        if (!provider.access.headers.isEmpty())
            facts.append(tr("with the headers %1").arg(provider.access.headers.keys().join(u' ')));
        return {subject, Passed, facts.join(u", ")};
    }

    static Diagnosis key(const Provider &provider, KeySource source, bool hasKey)
    {
        const QString subject = tr("Key");
        if (source == KeySource::ThisRun)
            return {subject, Passed, tr("It was entered for this run.")};
        if (hasKey)
            return {subject, Passed, tr("Its source is: %1").arg(keySourceName(source, provider))};
        // What the helper printed may be secret.
        if (source == KeySource::Helper)
            return {subject, Failed, tr("The key helper gave no key. Run it in a terminal to see why.")};
        if (!modelOn(provider, provider.model).needsKey())
            return {subject, Skipped, tr("There is none, and this server may need none.")};
        return {subject, Failed,
                provider.keyVariable.isEmpty()
                    ? ModelError{ModelError::Kind::NoKey}.explanation()
                    : tr("There is none. Enter one in Settings, or set %1.").arg(provider.keyVariable)};
    }
};

} // namespace

Diagnoses checkProvider(const Provider &provider, const Result<QString> &stored, KeySource source,
                        bool hasKey)
{
    return {ProviderChecks::keychain(stored), ProviderChecks::address(provider),
            ProviderChecks::key(provider, source, hasKey)};
}

} // namespace systole
