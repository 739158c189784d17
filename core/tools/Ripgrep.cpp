#include "core/tools/Ripgrep.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "core/calls/SimilarPath.h"
#include "core/git/TrackedFiles.h"
#include "core/platform/RunProcess.h"

#include <QFile>
#include <QFileInfo>
#include <QtConcurrentMap>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxErrorLength = 1000;

ToolOutput conclude(const Result<ProcessOutput> &output,
                    const std::function<ToolOutput(const QByteArray &)> &present)
{
    if (!output)
        return ToolOutput::failure(output.error());
    if (output->truncated)
        return ToolOutput::failure(u"The search found too much. Narrow the pattern or the path."_s);

    // ripgrep can exit with code 2 and still print results, if some file could not be read.
    const QString complaints = abridged(QString::fromUtf8(output->standardError).trimmed(), maxErrorLength);
    if (output->exitCode > 1 && output->standardOutput.isEmpty())
        return ToolOutput::failure(complaints);
    ToolOutput result = present(output->standardOutput);
    if (output->exitCode > 1)
        result.text += u"\n[Not everything could be searched: %1]"_s.arg(complaints);
    return result;
}

ProcessSpec ripgrepFor(const ReadOnlyContext &context, const QStringList &arguments)
{
    return context.workspace.helper(u"rg"_s,
                                    arguments
                                        + QStringList{u"--no-config"_s, u"--hidden"_s, u"--no-require-git"_s,
                                                      u"--glob=!.git"_s, u"--null"_s, u"--color=never"_s,
                                                      u"--"_s, context.path});
}

/// Adds the tracked files that ripgrep would skip, because it reads the ignore files but not git's index.
ProcessSpec withTrackedFiles(ProcessSpec ripgrep, const QString &folder)
{
    constexpr qsizetype maxArgumentsLength = 200'000;
    const FileTree files = ripgrep.files();
    QStringList paths = trackedDespiteIgnoreRules(folder);
    // ripgrep enters an ignored folder that is named, so it would find the files in it twice.
    if (paths.join(u' ').size() > maxArgumentsLength || (!paths.isEmpty() && liesUnderIgnoreRule(folder))) {
        ripgrep.arguments.prepend(u"--no-ignore-vcs"_s);
        return ripgrep;
    }
    // Symlinks are left out, because ripgrep follows a link that is passed as an argument.
    paths.removeIf([&files](const QString &path) {
        return files.resolve(path).value_or(QString()) != path || !QFileInfo(files.nameOf(path)).isFile();
    });
    ripgrep.arguments += paths;
    return ripgrep;
}

/// Runs ripgrep, then calls `convert` with its output on the thread pool.
template <typename T>
QFuture<T> runThen(const ProcessSpec &ripgrep, const ReadOnlyContext &context,
                   const std::function<T(const Result<ProcessOutput> &)> &convert)
{
    const Promise<T> promise;
    const auto run = [context, promise, convert](const ProcessSpec &complete) {
        whenFinished(runProcess(complete, {.stop = context.stop}, context.owner), context.owner,
                     [&pool = context.pool, promise, convert](const Result<ProcessOutput> &output) {
                         pool.start([promise, convert, output] { promise.resolve(convert(output)); });
                     });
    };
    if (context.workspace.isFolder(context.path))
        whenFinished(QtConcurrent::run(&context.pool, withTrackedFiles, ripgrep, context.path), context.owner,
                     run);
    else
        run(ripgrep);
    return promise.future();
}

} // namespace

QFuture<ToolOutput> runRipgrep(const ReadOnlyContext &context, const QStringList &arguments,
                               const std::function<ToolOutput(const QByteArray &output)> &present)
{
    const FileStatus::Kind kind = context.workspace.status(context.path).kind;
    if (kind == FileStatus::Kind::Missing)
        return QtConcurrent::run(&context.pool, [context] {
            return ToolOutput::failure(u"%1 does not exist."_s.arg(context.path)
                                       + similarPathHint(context.path, context.workspace, context.isHidden));
        });
    if (kind == FileStatus::Kind::Special)
        return readyFuture(ToolOutput::failure(u"%1 is neither a file nor a folder."_s.arg(context.path)));

    ProcessSpec ripgrep = ripgrepFor(context, arguments);
    // A file that the call names is searched even if it contains NUL bytes, as logs can.
    if (kind == FileStatus::Kind::File)
        ripgrep.arguments.prepend(u"--text"_s);

    return runThen<ToolOutput>(ripgrep, context, [present](const Result<ProcessOutput> &output) {
        return conclude(output, present);
    });
}

QFuture<QStringList> listFiles(const ReadOnlyContext &context)
{
    const auto namesIn = [context](const Result<ProcessOutput> &output) {
        QStringList names;
        for (const QString &path : output ? pathsIn(output->standardOutput) : QStringList()) {
            if (!context.isHidden(path))
                names.append(relativeToSearch(path, context));
        }
        return names;
    };
    return runThen<QStringList>(ripgrepFor(context, {u"--files"_s}), context, namesIn);
}

QStringList pathsIn(const QByteArray &listing)
{
    return QFile::decodeName(listing).split(QChar::Null, Qt::SkipEmptyParts);
}

QString relativeToSearch(const QString &path, const ReadOnlyContext &context)
{
    return path.mid(context.path.size() + (context.path.endsWith(u'/') ? 0 : 1));
}

Result<GlobPattern> parseGlob(const QString &pattern)
{
    GlobPattern glob(pattern);
    if (!glob.isValid())
        return fail(ErrorKind::InvalidInput, u"The glob pattern has a bad [range] or unbalanced braces."_s);
    return glob;
}

void sortNewestFirst(QStringList &paths, const WorkspaceView &workspace)
{
    QList<std::pair<qint64, QString>> dated =
        QtConcurrent::blockingMapped(paths, [&workspace](const QString &path) {
            return std::pair<qint64, QString>(-workspace.status(path).modified.count(), path);
        });
    std::ranges::sort(dated);
    std::ranges::transform(dated, paths.begin(), [](const auto &entry) { return entry.second; });
}

} // namespace systole
