#include "core/base/Http.h"

#include "core/base/Resources.h"

#include <QDir>
#include <QLibraryInfo>
#include <QSslConfiguration>
#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns a configuration that also trusts the authorities that other clients take from the environment. Qt
/// reads only the system's folders.
std::optional<QSslConfiguration> configurationWithUsersAuthorities()
{
    QStringList files{qEnvironmentVariable("SSL_CERT_FILE"), qEnvironmentVariable("NODE_EXTRA_CA_CERTS")};
    for (const QString &folder : qEnvironmentVariable("SSL_CERT_DIR").split(u':', Qt::SkipEmptyParts)) {
        for (const QFileInfo &entry : QDir(folder).entryInfoList(QDir::Files))
            files.append(entry.filePath());
    }
    files.removeAll(QString());
    if (files.isEmpty())
        return std::nullopt;

    QList<QSslCertificate> authorities = QSslConfiguration::systemCaCertificates();
    for (const QString &path : std::as_const(files)) {
        if (QFile file(path); file.open(QIODevice::ReadOnly))
            authorities += QSslCertificate::fromDevice(&file);
    }
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setCaCertificates(authorities);
    return configuration;
}

} // namespace

QNetworkRequest plainRequest(const QUrl &url)
{
    QNetworkRequest request(url);
    // Qt would forward an API key to the target of a redirect. Before 6.7.3, Qt also sends the key over
    // HTTP/2 before certificate errors are known (CVE-2024-39936).
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute,
                         QLibraryInfo::version() >= QVersionNumber(6, 7, 3));
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Systole/%1"_s.arg(version()));
    if (url.scheme() == u"https") {
        static const auto configuration = configurationWithUsersAuthorities();
        if (configuration)
            request.setSslConfiguration(*configuration);
    }
    return request;
}

int httpStatusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

} // namespace systole
