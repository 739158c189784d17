#include "tests/support/Sleeper.h"

#include <QFile>

#include <sys/file.h>

using namespace Qt::StringLiterals;

namespace systole::testing {

QString sleeper(const QString &name)
{
    return u"sh -c 'trap \"\" TERM; exec 9> %1.tmp; flock 9; mv %1.tmp %1; exec tail -f /dev/null'"_s.arg(
        name);
}

bool isRunning(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && ::flock(file.handle(), LOCK_SH | LOCK_NB) != 0;
}

} // namespace systole::testing
