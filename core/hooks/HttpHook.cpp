#include "core/hooks/HttpHook.h"

#include "core/base/Async.h"
#include "core/base/Http.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxHookResponseBytes = 16 << 20;

/// A variable that the hook does not list becomes empty, so that its settings say all that it sends.
QString withAllowedVariables(const QString &text, const HookSettings &hook,
                             const QProcessEnvironment &variables)
{
    static const QRegularExpression variable(uR"(\$(?|\{(\w+)\}|(\w+)))"_s);
    QString result;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
        result += text.first(match.capturedStart()).sliced(end);
        if (hook.headerVariables.contains(match.captured(1)))
            result += variables.value(match.captured(1));
        end = match.capturedEnd();
    }
    return result + text.sliced(end);
}

Result<ProcessOutput> outputIn(QNetworkReply &reply)
{
    const int status = httpStatusOf(reply);
    if (status / 100 == 2 && reply.error() == QNetworkReply::NoError)
        return ProcessOutput{.exitCode = 0, .standardOutput = reply.readAll()};
    return fail(ErrorKind::Unavailable,
                status >= 300 ? QCoreApplication::translate("Hooks", "HTTP status %1.").arg(status)
                              : reply.errorString());
}

} // namespace

QFuture<Result<ProcessOutput>> runHttpHook(const HookSettings &hook, const QByteArray &input,
                                           const QProcessEnvironment &variables,
                                           QNetworkAccessManager &network, const std::stop_token &stop)
{
    QNetworkRequest request = plainRequest(QUrl(hook.command));
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json"_ba);
    for (const auto &[name, value] : hook.headers.asKeyValueRange())
        request.setRawHeader(name.simplified().toUtf8(),
                             withAllowedVariables(value, hook, variables).simplified().toUtf8());
    QNetworkReply *reply = network.post(request, input);

    const Promise<Result<ProcessOutput>> promise;
    const auto giveUp = [reply, promise](ErrorKind kind, const QString &cause) {
        promise.resolve(fail(kind, cause));
        QMetaObject::invokeMethod(reply, &QNetworkReply::abort, Qt::QueuedConnection);
    };
    const auto onStop = std::make_shared<std::stop_callback<std::function<void()>>>(
        stop, std::bind_front(giveUp, ErrorKind::Cancelled, QString()));
    QTimer::singleShot(hook.timeout, reply, [giveUp] {
        giveUp(ErrorKind::Unavailable, QCoreApplication::translate("Hooks", "it did not answer in time."));
    });
    QObject::connect(reply, &QNetworkReply::readyRead, reply, [reply, giveUp] {
        if (reply->bytesAvailable() > maxHookResponseBytes)
            giveUp(ErrorKind::TooLarge, QCoreApplication::translate("Hooks", "its answer is too large."));
    });
    QObject::connect(reply, &QNetworkReply::finished, reply, [reply, promise, onStop] {
        reply->deleteLater();
        promise.resolve(outputIn(*reply));
    });
    return promise.future();
}

} // namespace systole
