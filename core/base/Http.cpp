#include "core/base/Http.h"

#include "core/base/Resources.h"

#include <QLibraryInfo>
#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace systole {

QNetworkRequest plainRequest(const QUrl &url)
{
    QNetworkRequest request(url);
    // Qt would forward an API key to the target of a redirect. Before 6.7.3, Qt also sends the key over
    // HTTP/2 before certificate errors are known (CVE-2024-39936).
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute,
                         QLibraryInfo::version() >= QVersionNumber(6, 7, 3));
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Systole/%1"_s.arg(version()));
    return request;
}

int httpStatusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

} // namespace systole
