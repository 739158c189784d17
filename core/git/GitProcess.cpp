#include "core/git/GitProcess.h"

#include "core/platform/FileSignature.h"
#include "core/platform/RunProcess.h"

#include <QCache>
#include <QDir>

#include <mutex>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxCachedBytes = 32 << 20;

struct CachedAnswer {
    QByteArray output;
    QStringList inputs;
    QList<FileSignature> signatures;
};

/// Follows symlinks, since configuration files often are symlinks. A folder is identified by its inode alone,
/// because git changes the entries of .git all the time.
QList<FileSignature> signaturesOf(const QStringList &paths)
{
    QList<FileSignature> signatures;
    for (const QString &path : paths) {
        struct stat status = {};
        ::stat(QFile::encodeName(path).constData(), &status);
        signatures.append(S_ISDIR(status.st_mode) ? FileSignature{status.st_ino} : FileSignature::of(status));
    }
    return signatures;
}

} // namespace

ProcessSpec userGitProcess(const QString &folder, const QStringList &arguments)
{
    // git is looked up once, and the first call is for a project's root. So later calls cannot pick up a git
    // that a command has placed in the project.
    static const QString program = findHelper(u"git"_s, folder);

    QProcessEnvironment environment = childEnvironment();
    // Systole inherits these variables when a git hook starts it. They would point every call at the hook's
    // repository.
    for (const QString &name : {u"GIT_DIR"_s, u"GIT_WORK_TREE"_s, u"GIT_COMMON_DIR"_s, u"GIT_INDEX_FILE"_s,
                                u"GIT_CONFIG"_s, u"GIT_CONFIG_PARAMETERS"_s, u"GIT_LITERAL_PATHSPECS"_s})
        environment.remove(name);
    return {program, u"--no-pager"_s.split(u' ') + arguments, folder, environment};
}

ProcessSpec gitProcess(const QString &folder, const QStringList &arguments)
{
    ProcessSpec git = userGitProcess(folder, arguments);
    QProcessEnvironment &environment = git.environment;
    environment.insert(u"LC_ALL"_s, u"C"_s);
    environment.insert(u"GIT_OPTIONAL_LOCKS"_s, u"0"_s);
    environment.insert(u"GIT_ALLOW_PROTOCOL"_s, u"none"_s);
    environment.insert(u"GIT_FLUSH"_s, u"1"_s);
    addGitSetting(environment, u"core.fsmonitor"_s, u"false"_s);
    addGitSetting(environment, u"core.hooksPath"_s, u"/dev/null"_s);
    // git refuses another user's repository only because its configuration could start a program.
    addGitSetting(environment, u"safe.directory"_s, u"*"_s);
    return git;
}

QString userGitFile(const QString &name)
{
    return qEnvironmentVariable("XDG_CONFIG_HOME", QDir::homePath() + u"/.config"_s) + u"/git/"_s + name;
}

void addGitSetting(QProcessEnvironment &environment, const QString &key, const QString &value)
{
    const int count = environment.value(u"GIT_CONFIG_COUNT"_s).toInt();
    environment.insert(u"GIT_CONFIG_KEY_%1"_s.arg(count), key);
    environment.insert(u"GIT_CONFIG_VALUE_%1"_s.arg(count), value);
    environment.insert(u"GIT_CONFIG_COUNT"_s, QString::number(count + 1));
}

Result<QByteArray> runGit(const ProcessSpec &git, const QByteArray &input)
{
    const auto run = runAndWait(git, input);
    if (!run)
        return fail(run);
    if (run->exitCode != 0)
        return fail(run->standardError.contains("not a git repository") ? ErrorKind::NotFound : ErrorKind::Io,
                    QString::fromUtf8(run->standardError).simplified());
    return run->standardOutput;
}

Result<QByteArray> runGitCached(const QString &folder, const QStringList &arguments, const GitInputs &inputs,
                                const QStringList &variant)
{
    static std::mutex mutex;
    static QCache<QStringList, CachedAnswer> cache(maxCachedBytes);

    const QStringList key = QStringList{folder} + arguments + variant;
    {
        const std::scoped_lock lock(mutex);
        if (const CachedAnswer *known = cache.object(key);
            known && signaturesOf(known->inputs) == known->signatures)
            return known->output;
    }

    const qint64 startNs = currentTimeNs();
    auto output = runGit(gitProcess(folder, arguments));
    if (!output)
        return output;
    auto answer = std::make_unique<CachedAnswer>(CachedAnswer{*output, inputs(*output)});
    // A file that changed while git ran gets a signature that never matches.
    for (const FileSignature &signature : signaturesOf(answer->inputs))
        answer->signatures.append(signature.invalidatedIfRecent(startNs));
    const std::scoped_lock lock(mutex);
    cache.insert(key, answer.release(), output->size() + 1024);
    return output;
}

} // namespace systole
