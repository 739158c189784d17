// Reports to ThreadSanitizer the synchronisation between threads that happens inside Qt, whose locks the
// sanitizer cannot see. Each function here intercepts the Qt 6.4 function of the same name.

#include <QFutureInterface>
#include <QThreadPool>

#include <dlfcn.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer names these.
extern "C" void __tsan_acquire(void *address);
extern "C" void __tsan_release(void *address);

extern "C" const char *__tsan_default_options()
{
    return "ignore_noninstrumented_modules=1";
}

/// Suppresses a false race: Qt copies a queued signal's arguments after the release in activate() below.
extern "C" const char *__tsan_default_suppressions()
{
    return "race:QMetaTypeForType";
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

char events;
char futures;

template <typename Result = void, typename... Arguments>
Result callQt(const char *symbol, Arguments... arguments)
{
    return reinterpret_cast<Result (*)(Arguments...)>(::dlsym(RTLD_NEXT, symbol))(arguments...);
}

class HandedOver : public QRunnable
{
public:
    HandedOver(QThreadPool *pool, QRunnable *task)
        : m_pool(pool)
        , m_task(task)
    {
    }

    // Without the attribute, the sanitizer would report the virtual call itself as a race.
    [[gnu::no_sanitize("thread")]] void run() override
    {
        __tsan_acquire(m_pool);
        const bool isOwned = m_task->autoDelete();
        m_task->run();
        if (isOwned)
            delete m_task;
        __tsan_release(m_pool);
    }

private:
    QThreadPool *m_pool;
    QRunnable *m_task;
};

bool beforeEvent(void **)
{
    __tsan_acquire(&events);
    return false;
}

[[maybe_unused]] const bool watchesEvents =
    QInternal::registerCallback(QInternal::EventNotifyCallback, beforeEvent);

} // namespace

void QThreadPool::start(QRunnable *runnable, int priority)
{
    auto *handedOver = new HandedOver(this, runnable);
    __tsan_release(this);
    callQt("_ZN11QThreadPool5startEP9QRunnablei", this, handedOver, priority);
}

void QThreadPool::start(std::function<void()> functionToRun, int priority)
{
    start(QRunnable::create(std::move(functionToRun)), priority);
}

bool QThreadPool::waitForDone(int msecs)
{
    const bool isDone = callQt<bool>("_ZN11QThreadPool11waitForDoneEi", this, msecs);
    __tsan_acquire(this);
    return isDone;
}

void QFutureInterfaceBase::reportFinished()
{
    __tsan_release(&futures);
    __tsan_release(&events);
    callQt("_ZN20QFutureInterfaceBase14reportFinishedEv", this);
}

bool QFutureInterfaceBase::isFinished() const
{
    const bool isFinished = queryState(Finished);
    __tsan_acquire(&futures);
    return isFinished;
}

void QFutureInterfaceBase::waitForFinished()
{
    callQt("_ZN20QFutureInterfaceBase15waitForFinishedEv", this);
    __tsan_acquire(&futures);
}

bool QFutureInterfaceBase::derefT() const noexcept
{
    __tsan_release(d);
    const bool isStillUsed = callQt<bool>("_ZNK20QFutureInterfaceBase6derefTEv", this);
    __tsan_acquire(d);
    return isStillUsed;
}

void QMetaObject::activate(QObject *sender, const QMetaObject *type, int signal, void **argv)
{
    __tsan_release(&events);
    callQt("_ZN11QMetaObject8activateEP7QObjectPKS_iPPv", sender, type, signal, argv);
}

bool QMetaObject::invokeMethodImpl(QObject *object, QtPrivate::QSlotObjectBase *slot, Qt::ConnectionType type,
                                   void *ret)
{
    __tsan_release(&events);
    return callQt<bool>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
        object, slot, type, ret);
}
