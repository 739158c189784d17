#include "core/platform/ProcessTree.h"

#include "core/platform/Files.h"

#include <QDirIterator>
#include <QFile>

#include <csignal>
#include <memory>

#include <dirent.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QByteArray readProcFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool isRunning(pid_t pid)
{
    // The state follows the name, which is in parentheses and may hold any character.
    const QByteArray status = readProcFile(u"/proc/%1/stat"_s.arg(pid));
    const qsizetype state = status.lastIndexOf(')') + 2;
    return state < status.size() && status[state] != 'Z';
}

QList<pid_t> childrenOf(pid_t pid)
{
    QList<pid_t> children;
    QDirIterator threads(u"/proc/%1/task"_s.arg(pid), QDir::Dirs | QDir::NoDotAndDotDot);
    while (threads.hasNext()) {
        for (const QByteArray &child : readProcFile(threads.next() + u"/children"_s).split(' ')) {
            if (child.toInt() > 0)
                children.append(child.toInt());
        }
    }
    return children;
}

} // namespace

bool ProcessTree::isAlive() const
{
    return std::ranges::any_of(sessionMembers(), isRunning);
}

void ProcessTree::signal(int number) const
{
    if (m_leader <= 0)
        return;
    QList<pid_t> targets = sessionMembers();
    for (qsizetype index = 0; index < targets.size(); ++index) {
        for (const pid_t child : childrenOf(targets[index])) {
            if (!targets.contains(child))
                targets.append(child);
        }
    }
    // The group is signalled in one call, so that a member that is forking cannot escape the signal.
    ::kill(-m_leader, number);
    for (const pid_t pid : std::as_const(targets)) {
        if (::getpgid(pid) != m_leader)
            ::kill(pid, number);
    }
}

QList<pid_t> ProcessTree::sessionMembers() const
{
    QList<pid_t> members;
    const OpenFolder processes(m_leader > 0 ? ::opendir("/proc") : nullptr, ::closedir);
    while (const dirent *entry = processes ? ::readdir(processes.get()) : nullptr) {
        const pid_t pid = QByteArrayView(static_cast<const char *>(entry->d_name)).toInt();
        if (pid > 0 && ::getsid(pid) == m_leader)
            members.append(pid);
    }
    return members;
}

} // namespace systole
