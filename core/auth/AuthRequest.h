#pragma once

#include "core/base/Addresses.h"
#include "core/base/Result.h"

#include <QFuture>
#include <QJsonObject>
#include <QMap>
#include <QUrl>

class QNetworkAccessManager;

namespace systole {

/// The fields of an HTML form or of a URL's query, not encoded.
using FormFields = QMap<QString, QString>;

/// An authorization server's response, with any status.
struct AuthResponse {
    int status = 0;
    QJsonObject body; ///< Empty unless the body is a JSON object.
    QString text; ///< The start of the body, without the secrets that the request carried.

    bool isSuccess() const { return status / 100 == 2; }
    /// Returns the error's code, such as "invalid_grant".
    QString errorCode() const;
    /// Returns the failure in the server's own words.
    QString explanation() const;
};

QByteArray encodeForm(const FormFields &fields);
FormFields decodeForm(QByteArray query);

// These fail if the address is not secure, or if no response comes. `network` owns the request.
QFuture<Result<AuthResponse>> getDocument(QNetworkAccessManager &network, const QUrl &url);
QFuture<Result<AuthResponse>> postDocument(QNetworkAccessManager &network, const QUrl &url,
                                           const QJsonObject &json);
QFuture<Result<AuthResponse>> postForm(QNetworkAccessManager &network, const QUrl &url,
                                       const FormFields &fields, const QByteArray &authorization = {});

} // namespace systole
