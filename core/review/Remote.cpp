#include "core/review/Remote.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString remoteNameFor(const GitRepository &repository, const QString &branch)
{
    QStringList names;
    for (const GitRepository::Setting &setting : repository.settings()) {
        if (setting.key.startsWith(u"remote.") && setting.key.endsWith(u".url"))
            names.append(setting.key.section(u'.', 1, -2));
    }
    names.removeDuplicates();
    for (const QString &name : {repository.setting(u"branch.%1.pushremote"_s.arg(branch)),
                                repository.setting(u"remote.pushdefault"_s),
                                repository.setting(u"branch.%1.remote"_s.arg(branch)), u"origin"_s}) {
        if (names.contains(name))
            return name;
    }
    return names.size() == 1 ? names.first() : QString();
}

} // namespace

Remote Remote::of(const GitRepository &repository)
{
    Remote remote{repository.branch().value_or(QString())};
    remote.name = remote.branch.isEmpty() ? QString() : remoteNameFor(repository, remote.branch);
    const QString url = repository.setting(u"remote.%1.url"_s.arg(remote.name));
    // A company's own server may be of either kind.
    const QStringList programs = url.contains(u"github") ? QStringList{u"gh"_s}
        : url.contains(u"gitlab")                        ? QStringList{u"glab"_s}
                                                         : QStringList{u"gh"_s, u"glab"_s};
    for (const QString &program : remote.name.isEmpty() ? QStringList() : programs) {
        if (const QString path = findHelper(program, repository.workingTree());
            remote.pullRequestProgram.isEmpty() && QFileInfo(path).isExecutable())
            remote.pullRequestProgram = path;
    }
    return remote;
}

ProcessSpec Remote::pushProcess(const GitRepository &repository) const
{
    QStringList arguments{u"push"_s};
    if (repository.setting(u"branch.%1.merge"_s.arg(branch)).isEmpty())
        arguments.append(u"--set-upstream"_s);
    return userGitProcess(repository.workingTree(),
                          arguments << u"--"_s << name << u"refs/heads/%1:refs/heads/%1"_s.arg(branch));
}

ProcessSpec Remote::pullRequestProcess(const GitRepository &repository) const
{
    ProcessSpec process = userGitProcess(repository.workingTree(), {});
    process.program = pullRequestProgram;
    process.arguments =
        (pullRequestProgram.endsWith(u"/gh") ? u"pr create --fill"_s : u"mr create --fill --yes"_s)
            .split(u' ');
    return process;
}

} // namespace systole
