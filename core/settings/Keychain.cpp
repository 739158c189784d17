#include "core/settings/Keychain.h"

#include "core/base/Async.h"

#include <qt6keychain/keychain.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

template <typename Job>
Job *jobFor(const QString &name)
{
    auto *job = new Job(u"Systole"_s); // The job deletes itself when it has finished.
    job->setInsecureFallback(false);
    job->setKey(name);
    return job;
}

std::unexpected<Error> failureOf(const QKeychain::Job *job)
{
    return fail(job->error() == QKeychain::EntryNotFound ? ErrorKind::NotFound : ErrorKind::Unavailable,
                job->errorString());
}

} // namespace

QString keychain::entryName(const Provider &provider)
{
    const QString origin = provider.origin().toString();
    return provider.name == defaultProvider ? origin : u"%1 at %2"_s.arg(provider.name, origin);
}

QFuture<Result<QString>> keychain::read(const QString &name)
{
    const Promise<Result<QString>> promise;
    auto *job = jobFor<QKeychain::ReadPasswordJob>(name);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, promise] {
        promise.resolve(job->error() == QKeychain::NoError ? Result<QString>(job->textData())
                                                           : failureOf(job));
    });
    job->start();
    return promise.future();
}

QFuture<Result<void>> keychain::write(const QString &name, const QString &secret)
{
    const Promise<Result<void>> promise;
    auto *job = jobFor<QKeychain::WritePasswordJob>(name);
    job->setTextData(secret);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, promise] {
        promise.resolve(job->error() == QKeychain::NoError ? Result<void>() : failureOf(job));
    });
    job->start();
    return promise.future();
}

void keychain::remove(const QString &name)
{
    jobFor<QKeychain::DeletePasswordJob>(name)->start();
}

} // namespace systole
