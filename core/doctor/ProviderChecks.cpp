#include "core/doctor/ProviderChecks.h"

#include "core/base/Proxy.h"
#include "core/protocol/ModelError.h"
#include "core/settings/ModelCatalogue.h"

#include <QCoreApplication>
#include <QFile>
#include <QSslCertificate>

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

    static Diagnosis key(const Provider &provider, KeySource source, const QString &helperFailure)
    {
        const QString subject = tr("Key");
        if (source == KeySource::ThisRun)
            return {subject, Passed, tr("It was entered for this run.")};
        if (!helperFailure.isEmpty())
            return {subject, Failed, tr("There is none: %1.").arg(helperFailure)};
        if (source != KeySource::None)
            return {subject, Passed, tr("Its source is: %1").arg(keySourceName(source, provider))};
        if (provider.usesPlan())
            return {subject, Failed, ModelError{ModelError::Kind::SignedOut}.explanation()};
        if (!modelOn(provider, provider.model).needsKey())
            return {subject, Skipped, tr("There is none, and this server may need none.")};
        if (!provider.keyVariable.isEmpty())
            return {subject, Failed,
                    tr("There is none. Enter one in Settings, or set %1.").arg(provider.keyVariable)};
        return {subject, Failed,
                tr("There is none for this address, to which no variable's key goes. Enter one in Settings, "
                   "or give the provider a “keyHelper”.")};
    }

    static Diagnoses authorities()
    {
        Diagnoses diagnoses;
        for (const char *variable : {"SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"}) {
            QFile file(qEnvironmentVariable(variable));
            if (!file.fileName().isEmpty()
                && (!file.open(QIODevice::ReadOnly) || QSslCertificate::fromDevice(&file).isEmpty()))
                diagnoses.append(
                    {QString::fromLatin1(variable), Warning,
                     tr("%1 is missing, or holds no certificate in PEM format.").arg(file.fileName())});
        }
        return diagnoses;
    }
};

} // namespace

Diagnoses checkProvider(const Provider &provider, const Result<QString> &stored, KeySource source,
                        const QString &helperFailure)
{
    return ProviderChecks::authorities()
        + Diagnoses{ProviderChecks::keychain(stored), ProviderChecks::address(provider),
                    ProviderChecks::key(provider, source, helperFailure)};
}

} // namespace systole
