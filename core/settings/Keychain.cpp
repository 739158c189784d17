#include "core/settings/Keychain.h"

#include "core/base/Async.h"

#include <qt6keychain/keychain.h>

#include <cstdlib>
#include <cstring>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

template <typename Job>
Job *jobFor(const QUrl &server)
{
    auto *job = new Job(u"Systole"_s); // Deletes itself when it has finished.
    job->setInsecureFallback(false);
    job->setKey(
        server.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment));
    return job;
}

std::unexpected<Error> failureOf(const QKeychain::Job *job)
{
    return fail(job->error() == QKeychain::EntryNotFound ? ErrorKind::NotFound : ErrorKind::Unavailable,
                job->errorString());
}

} // namespace

QFuture<Result<QString>> keychain::read(const QUrl &server)
{
    const Promise<Result<QString>> promise;
    auto *job = jobFor<QKeychain::ReadPasswordJob>(server);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, promise] {
        promise.fulfil(job->error() == QKeychain::NoError ? Result<QString>(job->textData())
                                                          : failureOf(job));
    });
    job->start();
    return promise.future();
}

QFuture<Result<void>> keychain::write(const QUrl &server, const QString &key)
{
    const Promise<Result<void>> promise;
    auto *job = jobFor<QKeychain::WritePasswordJob>(server);
    job->setTextData(key);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, promise] {
        promise.fulfil(job->error() == QKeychain::NoError ? Result<void>() : failureOf(job));
    });
    job->start();
    return promise.future();
}

QString takeSecretFromEnvironment(const char *name)
{
    char *value = std::getenv(name);
    if (!value)
        return {};
    QString secret = QString::fromUtf8(value).trimmed();
    std::memset(value, 0, std::strlen(value));
    qunsetenv(name);
    return secret;
}

} // namespace systole
