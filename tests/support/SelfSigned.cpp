#include "tests/support/SelfSigned.h"

#include <QSslKey>

using namespace Qt::StringLiterals;

namespace systole::testing {

QSslConfiguration selfSignedConfiguration(const Scratch &scratch)
{
    scratch.shell(
        u"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
        " -keyout key.pem -out certificate.pem 2>&1"_s);
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setLocalCertificate(QSslCertificate(scratch.read(u"certificate.pem"_s)));
    configuration.setPrivateKey(QSslKey(scratch.read(u"key.pem"_s), QSsl::Ec));
    configuration.setPeerVerifyMode(QSslSocket::VerifyNone);
    return configuration;
}

} // namespace systole::testing
