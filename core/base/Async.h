#pragma once

#include <QFutureWatcher>
#include <QPromise>

#include <memory>
#include <stop_token>

namespace systole {

/// Calls `receiver` with the future's value from `context`'s event loop. The call is never synchronous, and
/// never happens after `context` is destroyed. QFuture::then() guarantees neither in Qt 6.4.
/// If the future is cancelled, `receiver` is not called.
template <typename T, typename Receiver>
void whenFinished(const QFuture<T> &future, QObject *context, Receiver receiver)
{
    auto *watcher = new QFutureWatcher<T>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context,
                     [watcher, receiver = std::move(receiver)] {
                         watcher->deleteLater();
                         if (!watcher->isCanceled())
                             receiver(watcher->result());
                     });
    watcher->setFuture(future);
}

/// Works like the overload above, but also skips `receiver` once `stop` has been requested.
template <typename T, typename Receiver>
void whenFinished(const QFuture<T> &future, QObject *context, const std::stop_token &stop,
                  const Receiver &receiver)
{
    whenFinished(future, context, [stop, receiver](const T &value) {
        if (!stop.stop_requested())
            receiver(value);
    });
}

/// Works like whenFinished(), but calls `receiver` synchronously if the value is already available.
template <typename T, typename Receiver>
void whenFinishedOrNow(const QFuture<T> &future, QObject *context, const Receiver &receiver)
{
    if (future.isResultReadyAt(0))
        receiver(future.result());
    else
        whenFinished(future, context, receiver);
}

/// A copyable promise of a single value, so that lambdas can capture it.
template <typename T>
class Promise
{
public:
    Promise() { m_promise->start(); }

    QFuture<T> future() const { return m_promise->future(); }

    /// Finishes the future with `value`. Later calls are ignored.
    void resolve(T value) const
    {
        if (future().isFinished())
            return;
        m_promise->addResult(std::move(value));
        m_promise->finish();
    }

private:
    std::shared_ptr<QPromise<T>> m_promise = std::make_shared<QPromise<T>>();
};

template <typename T>
QFuture<T> readyFuture(T value)
{
    const Promise<T> promise;
    promise.resolve(std::move(value));
    return promise.future();
}

/// Returns a future for the result of `convert`, which is called with `future`'s value on `context`'s thread.
template <typename T, typename Convert>
auto mapFuture(const QFuture<T> &future, QObject *context, const Convert &convert)
{
    const Promise<std::invoke_result_t<Convert, T>> promise;
    whenFinished(future, context, [promise, convert](const T &value) { promise.resolve(convert(value)); });
    return promise.future();
}

/// Works like mapFuture(), but `next` starts further work and returns that work's future.
template <typename T, typename Next>
auto chainFuture(const QFuture<T> &future, QObject *context, const Next &next)
{
    using Value = decltype(next(std::declval<T>()).result());
    const Promise<Value> promise;
    whenFinishedOrNow(future, context, [promise, context, next](const T &value) {
        whenFinishedOrNow(next(value), context, [promise](const Value &result) { promise.resolve(result); });
    });
    return promise.future();
}

struct DisconnectAndDeleteLater {
    void operator()(QObject *object) const
    {
        object->disconnect();
        object->deleteLater();
    }
};

/// Owns a QObject that may be released from inside one of its own signals. Releasing disconnects the object's
/// signals immediately and deletes the object later. Give the object a parent too, so that it never outlives
/// the objects it refers to. Do not use this for widgets: Qt's caches need their destroyed() signal.
template <typename T>
using LaterPtr = std::unique_ptr<T, DisconnectAndDeleteLater>;

template <typename T, typename... Arguments>
LaterPtr<T> makeChild(QObject *parent, Arguments &&...arguments)
{
    LaterPtr<T> child(new T(std::forward<Arguments>(arguments)...));
    child->setParent(parent);
    return child;
}

} // namespace systole
