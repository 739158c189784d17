#include "core/session/ToolHost.h"

#include "core/calls/StreamingToolExecutor.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {

ToolHost::ToolHost(const SessionSetup &setup)
    : outputFolder(setup.locations.sessionFolder(setup.plan.id) + u"/output"_s)
    , environmentFile(setup.locations.sessionFolder(setup.plan.id) + u"/environment.sh"_s)
    , approvals({setup.locations.sessionFolder(setup.plan.id) + u"/review.cbor"_s,
                 setup.locations.draftReviewRecord(setup.plan.id),
                 setup.locations.sessionFolder(setup.plan.id) + u"/working-tree-review.cbor"_s})
    , sandbox(setup.locations, setup.plan.project.root, setup.plan.id, {outputFolder, environmentFile})
    , permissions(setup, outputFolder, sandbox.privateTmp())
    , workspace(setup.makeWorkspace())
    , shell(workspace.root(), outputFolder, [this](const QString &path) { return workspace.isFolder(path); })
    , checkpoints({setup.locations.snapshots(), setup.locations.sessionFolder({}), setup.plan.id,
                   workspace.root(), setup.plan.formerRoots, permissions.policy().secretStores},
                  setup.interactive)
    , writer(checkpoints)
    , runner({workspace, shell, permissions.policy(), sandbox, functions, checkpoints, pool, environmentFile})
    , trials({workspace, permissions.policy(), shell, activity, approvals, writer, pool})
    , hooks(setup.plan.project.hooks, {setup.plan.id, setup.plan.file->path()},
            {workspace, shell, permissions.policy(), runner, activity})
{
    QFile::remove(environmentFile); // A crash may have left the file behind.
    pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    checkpoints.run(&ChangeRecorder::setFolders, permissions.policy().workFolders);
    QObject::connect(&writer, &ProjectWriter::aboutToWrite, &runner, &GuardedRunner::allowWrite);
}

ToolHost::~ToolHost()
{
    QFile::remove(environmentFile);
    // rmdir() removes the session's folder only if it is empty, which means that nothing was recorded.
    QDir().rmdir(QFileInfo(environmentFile).path());
}

ToolEnvironment ToolHost::environment(const ToolRegistry &registry)
{
    return {registry, workspace,   shell,     seenFiles, permissions.policy(),
            sandbox,  checkpoints, runner,    hooks,     pool,
            clock,    activity,    approvals, writer,    trials};
}

} // namespace systole
