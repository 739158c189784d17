#include "core/model/ApiError.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = ModelError::Kind;

QRegularExpression anyOf(const QStringList &patterns)
{
    return QRegularExpression(u"(?|%1)"_s.arg(patterns.join(u'|')),
                              QRegularExpression::CaseInsensitiveOption);
}

/// Extracts the error object. Servers may wrap the error in a list or in a failed response, send a bare
/// string, or put the error's fields at the top level.
QJsonObject errorObjectIn(const QByteArray &body)
{
    const QJsonDocument document = QJsonDocument::fromJson(body);
    QJsonObject outer = document.isArray() ? document[0].toObject() : document.object();
    if (outer.value(u"response").isObject())
        outer = outer.value(u"response").toObject();
    const QJsonValue error = outer.value(u"error");
    if (error.isString())
        return {{u"message"_s, error}};
    return error.isObject() ? error.toObject() : outer;
}

int statusOf(const QJsonObject &error)
{
    static const QHash<QString, int> statuses{
        {u"invalid_request_error"_s, 400}, {u"invalid_prompt"_s, 400},
        {u"invalid_image"_s, 400},         {u"authentication_error"_s, 401},
        {u"billing_error"_s, 402},         {u"permission_error"_s, 403},
        {u"not_found_error"_s, 404},       {u"request_too_large"_s, 413},
        {u"rate_limit_error"_s, 429},      {u"rate_limit_exceeded"_s, 429},
        {u"overloaded_error"_s, 529},      {u"data_residency_mismatch"_s, 403}};
    if (const int code = error[u"code"].toInt(); code >= 400 && code < 600)
        return code;
    const QString code = error[u"code"].toString();
    if (code.contains(u"image") || code.endsWith(u"_policy"))
        return 400;
    return statuses.value(code, statuses.value(error[u"type"].toString(), 500));
}

/// Classifies an error by its text. Servers send these messages with any status, even a retryable status.
std::optional<Kind> kindFromText(const QString &words)
{
    static const QList<std::pair<QRegularExpression, Kind>> signs{
        {anyOf({u"max_\\w*tokens\\W+must be less"_s}), Kind::InvalidRequest},
        {anyOf({u"(prompt|input)[ _](is )?too[ _]long"_s, u"context[ _](length|size|window)"_s,
                u"maximum (model|prompt|allowed input) length"_s, u"(input|prompt) token count .*exceeds"_s,
                u"reduce the length of the messages"_s, u"exceeded model token limit"_s,
                u"range of input length"_s}),
         Kind::PromptTooLong},
        {anyOf({uR"(\b(bio|cyber|content)_policy)"_s}), Kind::Refused},
        {anyOf({u"image input"_s, u"multimodal"_s}), Kind::MediaRejected},
        // These patterns match errors about a thinking block in the history, not the "thinking" parameter.
        {anyOf({u"thinking`? block"_s, u"bound to a different conversation"_s, u"be `thinking`"_s,
                u"encrypted[ _]content"_s, u"'reasoning' (item|was provided)"_s, u"Item with id 'rs_"_s}),
         Kind::ThinkingRejected},
        {anyOf({u"API key not valid"_s, u"pass a valid API key"_s}), Kind::Authentication},
        {anyOf({u"model_not_found"_s, u"not a valid model"_s, u"model not exist"_s}), Kind::NotFound},
        {anyOf({u"overloaded"_s}), Kind::Overloaded}};
    for (const auto &[sign, kind] : signs) {
        if (sign.match(words).hasMatch())
            return kind;
    }
    return std::nullopt;
}

/// Classifies a 429, which some servers also send when waiting cannot help.
Kind limitKind(const QString &words)
{
    static const QRegularExpression unpaid = anyOf({u"insufficient balance"_s, uR"(\blimit: 0\b)"_s});
    static const QRegularExpression tooLarge = anyOf({u"request too large for"_s});
    return words.contains(unpaid)  ? Kind::Billing
        : words.contains(tooLarge) ? Kind::PromptTooLong
                                   : Kind::RateLimited;
}

Kind errorKind(int status, const QString &words)
{
    static const QRegularExpression barred =
        anyOf({u"moderat"_s, u"flagged"_s, u"guardrail"_s, u"content_policy"_s, u"region"_s, u"country"_s,
               u"residency"_s, u"user_not_eligible"_s, u"route_not_supported"_s, u"chatpass_"_s});
    if (words.contains(u"subscription_sharing_") && words.contains(u"usage_limit_exceeded"))
        return Kind::PlanLimit;
    if (status == 401 || status == 403)
        return status == 403 && words.contains(barred) ? Kind::Forbidden : Kind::Authentication;
    if (status == 402 || words.contains(u"spend_limit_reached") || words.contains(u"insufficient_quota"))
        return Kind::Billing;
    if (status == 429)
        return limitKind(words);
    if (const auto kind = kindFromText(words))
        return *kind;
    switch (status) {
    case 404:
        return Kind::NotFound;
    case 407:
        return Kind::Proxy;
    case 408:
    case 409:
        return Kind::Server;
    case 413:
        return Kind::PromptTooLong;
    case 529:
        return Kind::Overloaded;
    default:
        return status >= 500                                ? Kind::Server
            : words.contains(u"image", Qt::CaseInsensitive) ? Kind::MediaRejected
                                                            : Kind::InvalidRequest;
    }
}

std::optional<int> limitNamedIn(const QJsonObject &error, const QString &message)
{
    static const QRegularExpression named = anyOf(
        {uR"(tokens > (\d{4,9}) maximum)"_s, uR"(tokens allowed \(?(\d{4,9})\b)"_s,
         uR"((?:context|model|maximum prompt|allowed input) (?:length|size) (?:is |of )?(?:only )?\(?(\d{4,9})\b)"_s,
         uR"((?:exceeds the limit of|model token limit:|\(TPM\): Limit|should be \[1,) (\d{4,9})\b)"_s});
    const int limit = error[u"n_ctx"].toInt(named.match(message).captured(1).toInt());
    return limit > 0 ? std::optional(limit) : std::nullopt;
}

std::optional<int> affordableOutputIn(const QString &message)
{
    static const QRegularExpression named = anyOf({uR"(can only afford (\d{1,9})\b)"_s});
    const int limit = named.match(message).captured(1).toInt();
    return limit > 0 ? std::optional(limit) : std::nullopt;
}

} // namespace

ModelError apiError(int httpStatus, const QByteArray &body)
{
    const QJsonObject error = errorObjectIn(body);
    // OpenRouter's own message says only that the upstream provider failed, so the raw error is added.
    const QString message =
        QStringList{error[u"message"].toString(error[u"detail"].toString(QString::fromUtf8(body))),
                    error[u"metadata"][u"raw"].toString()}
            .join(u' ')
            .trimmed();
    const QStringList words{message, error[u"type"].toString(), error[u"code"].toString(),
                            error[u"details"][u"error_code"].toString(),
                            error[u"metadata"][u"error_type"].toString()};
    static const QRegularExpression mentionsOutput =
        anyOf({u"max_\\w*tokens"_s, u"in the (completion|output)"_s, u"output tokens"_s});
    const Kind kind = errorKind(httpStatus != 0 ? httpStatus : statusOf(error), words.join(u' '));
    return {.kind = kind,
            .detail = message,
            .httpStatus = httpStatus,
            .namedLimit = kind == Kind::PromptTooLong ? limitNamedIn(error, message) : std::nullopt,
            .limitIncludesOutput = message.contains(mentionsOutput),
            .affordableOutput = affordableOutputIn(message)};
}

} // namespace systole
