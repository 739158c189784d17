#include "core/auth/IdToken.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

#include <memory>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

template <typename T>
using OpenSslPtr = std::unique_ptr<T, void (*)(T *)>;

QByteArray fromBase64Url(const QString &text)
{
    return QByteArray::fromBase64(text.toLatin1(), QByteArray::Base64UrlEncoding);
}

const unsigned char *unsignedData(const QByteArray &bytes)
{
    return reinterpret_cast<const unsigned char *>(bytes.constData());
}

OpenSslPtr<BIGNUM> numberIn(const QJsonValue &value)
{
    const QByteArray bytes = fromBase64Url(value.toString());
    return {BN_bin2bn(unsignedData(bytes), int(bytes.size()), nullptr), BN_free};
}

/// Returns null unless `jwk` is an RSA public key.
OpenSslPtr<EVP_PKEY> rsaKeyIn(const QJsonValue &jwk)
{
    const auto modulus = numberIn(jwk[u"n"]);
    const auto exponent = numberIn(jwk[u"e"]);
    const OpenSslPtr<OSSL_PARAM_BLD> builder(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
    const OpenSslPtr<OSSL_PARAM> parameters(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
    const OpenSslPtr<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr),
                                           EVP_PKEY_CTX_free);
    EVP_PKEY *key = nullptr;
    if (jwk[u"kty"] == u"RSA"_s && EVP_PKEY_fromdata_init(context.get()) == 1)
        EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
    return {key, EVP_PKEY_free};
}

bool isSignedBy(const QJsonValue &jwk, const QByteArray &data, const QByteArray &signature)
{
    const auto key = rsaKeyIn(jwk);
    const OpenSslPtr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return key && EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()) == 1
        && EVP_DigestVerify(context.get(), unsignedData(signature), signature.size(), unsignedData(data),
                            data.size())
        == 1;
}

} // namespace

Result<IdToken> IdToken::verify(const QString &token, const QJsonObject &keySet, const Expectation &expected)
{
    const QStringList parts = token.split(u'.');
    const QJsonObject header = QJsonDocument::fromJson(fromBase64Url(parts.value(0))).object();
    const QJsonObject claims = QJsonDocument::fromJson(fromBase64Url(parts.value(1))).object();
    bool isSigned = false;
    for (const QJsonValue key : keySet[u"keys"].toArray())
        isSigned =
            isSigned || isSignedBy(key, token.section(u'.', 0, 1).toLatin1(), fromBase64Url(parts.value(2)));

    const QList<std::pair<QString, bool>> checks{
        {u"signature"_s, parts.size() == 3 && header[u"alg"] == u"RS256"_s && isSigned},
        {u"iss"_s, claims[u"iss"] == expected.issuer},
        {u"aud"_s, claims[u"aud"].toVariant().toStringList().contains(expected.clientId)},
        {u"exp"_s, claims[u"exp"].toDouble() > double(QDateTime::currentSecsSinceEpoch())},
        {u"nonce"_s, claims[u"nonce"] == expected.nonce},
        {u"sub"_s, !claims[u"sub"].toString().isEmpty()}};
    for (const auto &[name, holds] : checks) {
        if (!holds)
            return fail(ErrorKind::InvalidInput,
                        QCoreApplication::translate(
                            "SignIn", "The server's ID token is not valid: its “%1” does not fit.")
                            .arg(name));
    }
    return IdToken{claims[u"sub"].toString(), claims[u"email"].toString()};
}

} // namespace systole
