#include "core/review/CheckRunner.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"

#include "core/permissions/PermissionChain.h"
#include "core/review/SelectionOverlay.h"
#include "core/review/TestCommand.h"
#include "core/settings/ProjectChoices.h"

#include <QtConcurrentRun>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxNamedHunks = 30;
constexpr qsizetype maxRewriteLength = 4000;

QFuture<Result<CheckResult>> failure(const Error &error)
{
    return readyFuture<Result<CheckResult>>(std::unexpected(error));
}

Error stopped()
{
    return {ErrorKind::Cancelled, CheckRunner::tr("The check was stopped.")};
}

/// The model can find a rewrite in no file, since it has not been applied.
QString quotedRewrite(const FileChange &change, qsizetype hunk, const Policy &policy)
{
    if (isHiddenFromSearch(policy, change.path()))
        return {};
    return u". Keep their lines, which are:\n```\n%1```"_s.arg(
        abridged(QString::fromUtf8(change.spliceOf(hunk).lines.join()), maxRewriteLength));
}

/// Tells the model how the checked files differ from what it wrote.
QString describeSelection(const ChangeSet &proposed, const Decision &selection, const QString &root,
                          const Policy &policy)
{
    QStringList lines;
    for (qsizetype file = 0; file < proposed.size(); ++file) {
        const FileChange &change = proposed[file];
        for (qsizetype hunk = 0; hunk < change.hunks().size(); ++hunk) {
            const QString place = u"%1:%2"_s.arg(displayPath(change.path(), root),
                                                 QString::number(change.hunks()[hunk].after.start + 1));
            if (!selection.hunks[file][hunk])
                lines.append(u"- left out: "_s + place);
            else if (selection.reviewed[file].spliceOf(hunk) != change.spliceOf(hunk))
                lines.append(u"- rewritten by the user: "_s + place
                             + quotedRewrite(selection.reviewed[file], hunk, policy));
        }
    }
    if (lines.size() > maxNamedHunks)
        lines = lines.first(maxNamedHunks) << u"- and %1 more"_s.arg(lines.size() - maxNamedHunks);
    return lines.isEmpty()
        ? u"It ran on the project with all of your changes."_s
        : u"It ran on the project with your changes, except for these hunks:\n"_s + lines.join(u'\n');
}

} // namespace

CheckRunner::CheckRunner(const Parts &parts)
    : m_parts(parts)
{
}

QStringList CheckRunner::suggestions() const
{
    const QString root = m_parts.tools.workspace.root();
    QStringList commands{
        ProjectChoices::load(m_parts.locations, root).value_or(ProjectChoices()).checkCommand};
    for (const Record &record : m_parts.transcript.records() | std::views::reverse) {
        const auto *message = record.as<MessagePtr>();
        const QList<ToolCall> calls = message ? (*message)->toolCalls() : QList<ToolCall>();
        for (const ToolCall &call : calls | std::views::reverse) {
            if (const QString test =
                    call.name == u"Bash" ? testCommandIn(call.input[u"command"].toString(), root) : QString();
                !test.isEmpty())
                commands.append(test);
        }
        if (commands.size() > 1)
            break;
    }
    commands = commands.mid(0, 2);
    commands.removeAll(QString());
    commands.removeDuplicates();
    return commands;
}

QFuture<Result<CheckResult>> CheckRunner::run(const Answer &selection, const QString &command)
{
    const ToolEnvironment &tools = m_parts.tools;
    const auto review = tools.approvals.reviewWithId(selection.requestId);
    const auto decision = review ? tools.approvals.validate(selection) : fail(review);
    if (!decision)
        return failure(decision.error());
    if (!decision->approved || review->place != Place::Project || isBlank(command)
        || command.contains(QChar::Null))
        return failure({ErrorKind::InvalidInput, u"The check does not fit the review."_s});
    if (!tools.policy.sandbox.enabled)
        return failure(
            {ErrorKind::Unavailable, tr("A check needs the sandbox, which your settings turn off.")});

    stop();
    const QString root = tools.workspace.root();
    // If this fails, the user only has to type the command again.
    std::ignore = ProjectChoices::update(
        m_parts.locations, root, [&command](ProjectChoices &choices) { choices.checkCommand = command; });
    return runOn(QtConcurrent::run(&tools.pool, mountSelection, std::ref(tools.sandbox), root, *decision),
                 command, describeSelection(review->changes, *decision, root, tools.policy));
}

QFuture<Result<CheckResult>> CheckRunner::runOnWorkspace(const QString &command)
{
    const ToolEnvironment &tools = m_parts.tools;
    stop();
    tools.clock.after(std::chrono::minutes(30), this,
                      [running = m_stop]() mutable { running.request_stop(); });
    return runOn(QtConcurrent::run(&tools.pool, Trial::begin, std::ref(tools.sandbox), tools.workspace.root(),
                                   tools.workspace.process({}, {}).overlay),
                 command, {});
}

QFuture<Result<CheckResult>> CheckRunner::runOn(const QFuture<Result<TrialPtr>> &mounting,
                                                const QString &command, const QString &leftOut)
{
    const auto launch = chainFuture(mounting, this, [this, command](const Result<TrialPtr> &trial) {
        return trial ? m_parts.tools.runner.prepareCheck(command, *trial)
                     : readyFuture<Result<Launch>>(fail(trial));
    });
    return chainFuture(launch, this,
                       [this, command, stop = m_stop.get_token(), leftOut](const Result<Launch> &ready) {
                           return !ready               ? failure(ready.error())
                               : stop.stop_requested() ? failure(stopped())
                                                       : start(command, *ready, leftOut);
                       });
}

QFuture<Result<CheckResult>> CheckRunner::start(const QString &command, const Launch &launch,
                                                const QString &leftOut)
{
    // Otherwise `make check | tail` would always pass.
    const auto started =
        m_parts.tools.shell.start(u"set -o pipefail; "_s + command, launch.bash, launch.setup);
    if (!started)
        return failure(started.error());

    ShellJob *job = *started;
    const Promise<Result<CheckResult>> promise;
    const auto onStop =
        std::make_shared<std::stop_callback<std::function<void()>>>(m_stop.get_token(), [job, promise] {
            job->terminate();
            promise.resolve(std::unexpected(stopped()));
        });
    connect(job, &ShellJob::outputGrew, this, [this, job] {
        if (!job->wasTerminated())
            emit eventEmitted(CheckProgress{job->output().tail()});
    });
    // The connection keeps the overlay mounted for as long as the job lasts.
    connect(job, &ShellJob::shellExited, job,
            [=, &clock = m_parts.tools.clock, began = m_parts.tools.clock.now(), onStop = onStop,
             trial = launch.trial] {
                const QString output = job->output().excerpt();
                const int exitCode = *job->exitCode();
                promise.resolve(
                    CheckResult{exitCode, clock.now() - began, output,
                                u"$ %1\n%2\nExit code %3. %4"_s.arg(command, output.trimmed(),
                                                                    QString::number(exitCode), leftOut)});
                job->endLeftovers();
            });
    return promise.future();
}

} // namespace systole
