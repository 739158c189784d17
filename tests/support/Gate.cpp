#include "tests/support/Gate.h"

#include "tests/support/Waiting.h"

#include <QFileInfo>

#include <sys/file.h>

using namespace Qt::StringLiterals;

namespace systole::testing {

Gate::Gate(const Scratch &scratch)
    : m_lock(scratch.path(u"../outside/gate"_s))
{
    if (!m_lock.open(QIODevice::WriteOnly) || ::flock(m_lock.handle(), LOCK_EX) != 0)
        qFatal("Cannot lock %s", qPrintable(m_lock.fileName()));
}

QString Gate::command() const
{
    return u"echo >> '%1'; flock -s '%1' true"_s.arg(m_lock.fileName());
}

void Gate::waitForArrivals(int count) const
{
    waitUntil([this, count] { return QFileInfo(m_lock.fileName()).size() >= count; });
}

} // namespace systole::testing
