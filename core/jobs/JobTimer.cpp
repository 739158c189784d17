#include "core/jobs/JobTimer.h"

#include "core/platform/Files.h"
#include "core/platform/RunProcess.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString withoutSpecifiers(QString text)
{
    return text.replace(u'%', u"%%"_s);
}

QString quotedForUnit(const QString &text)
{
    return u'"' + withoutSpecifiers(text).replace(u'\\', u"\\\\"_s).replace(u'"', u"\\\""_s) + u'"';
}

/// Cron ends a command at a percent sign, and leaves the backslash before one in place inside quotes.
QString quotedForCron(QString text)
{
    return u'\'' + text.replace(u'\'', u"'\\''"_s).replace(u'%', u"'\\%'"_s) + u'\'';
}

/// Returns the variables that a run needs to find the user's programs and Systole's own folders.
QStringList variablesToKeep()
{
    QStringList assignments;
    for (const char *name : {"PATH", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
        if (!qEnvironmentVariableIsEmpty(name))
            assignments.append(QString::fromLatin1(name) + u'=' + qEnvironmentVariable(name));
    }
    return assignments;
}

template <typename Quote>
QString joinedWords(QStringList words, const Quote &quote)
{
    std::ranges::transform(words, words.begin(), quote);
    return words.join(u' ');
}

} // namespace

JobTimer::JobTimer(const Locations &locations, const QString &root, const QString &jobName)
    : m_root(root)
    , m_jobName(jobName)
    , m_folder(QFileInfo(locations.userConfig).path() + u"/systemd/user"_s)
    , m_unitName(
          u"systole-job-%1-%2"_s.arg(jobName.left(60).replace(QRegularExpression(u"[^A-Za-z0-9-]"_s), u"_"_s),
                                     digestOf(QString(root + u'/' + jobName).toUtf8()).first(8)))
{
}

bool JobTimer::isInstalled() const
{
    return QFileInfo::exists(fileOf(u"timer"_s));
}

Result<QString> JobTimer::install(const Schedule &schedule, const QString &program) const
{
    const QStringList command{program, u"job"_s, u"run"_s, u"--"_s, m_jobName};
    const QStringList variables = variablesToKeep();
    if ((command + variables + QStringList{m_root})
            .join(u' ')
            .contains(QRegularExpression(uR"([\x00-\x1f]|[\\\s]\z)"_s)))
        return fail(ErrorKind::InvalidInput,
                    tr("A timer cannot hold this job's name or path, because of a control character or of "
                       "how it ends."));
    if (!systemctl({u"show-environment"_s}))
        return tr("systemd does not run for you here, so nothing was installed. Add this line with “crontab "
                  "-e”:\n%1")
            .arg(u"%1 cd %2 && env %3"_s.arg(schedule.asCronFields(), quotedForCron(m_root),
                                             joinedWords(variables + command, quotedForCron)));

    const QString heading = u"[Unit]\nDescription=Systole job %1 in %2\n\n"_s.arg(
        withoutSpecifiers(m_jobName), withoutSpecifiers(m_root));
    // The colon keeps systemd from expanding variables. Exit codes 2 and 3 are outcomes, not faults.
    const QString service =
        u"[Service]\nType=oneshot\nWorkingDirectory=%1\nEnvironment=%2\nExecStart=%3\nSuccessExitStatus=2 3\n"_s
            .arg(withoutSpecifiers(m_root), joinedWords(variables, quotedForUnit),
                 joinedWords(QStringList{u':' + program} + command.sliced(1), quotedForUnit));
    const QString timer =
        u"[Timer]\nOnCalendar=%1\nPersistent=true\n\n[Install]\nWantedBy=timers.target\n"_s.arg(
            schedule.asCalendarEvent());
    const QString unit = m_unitName + u".timer"_s;
    Result<void> step = makePrivateFolder(m_folder);
    step = step ? saveFile(fileOf(u"service"_s), QString(heading + service).toUtf8()) : step;
    step = step ? saveFile(fileOf(u"timer"_s), QString(heading + timer).toUtf8()) : step;
    for (const QStringList &arguments :
         {QStringList{u"daemon-reload"_s}, {u"enable"_s, unit}, {u"restart"_s, unit}})
        step = step ? systemctl(arguments) : step;
    if (step)
        return tr("The timer %1 is installed.").arg(unit);
    removeFiles();
    return fail(step);
}

Result<QString> JobTimer::remove() const
{
    if (!isInstalled())
        return fail(ErrorKind::NotFound, tr("The job “%1” has no timer.").arg(m_jobName));
    const QString unit = m_unitName + u".timer"_s;
    // Without its files the timer cannot start the job, even if systemd cannot be reached now.
    std::ignore = systemctl({u"disable"_s, u"--now"_s, unit});
    removeFiles();
    std::ignore = systemctl({u"daemon-reload"_s});
    return tr("The timer %1 is removed.").arg(unit);
}

Result<void> JobTimer::systemctl(const QStringList &arguments) const
{
    const auto run = runAndWait({findHelper(u"systemctl"_s, m_root), QStringList{u"--user"_s} + arguments,
                                 u"/"_s, QProcessEnvironment::systemEnvironment()});
    if (run && run->exitCode != 0)
        return fail(ErrorKind::Unavailable, u"systemctl: "_s + decodeText(run->standardError).trimmed());
    return run ? Result<void>() : fail(run);
}

void JobTimer::removeFiles() const
{
    QFile::remove(fileOf(u"timer"_s));
    QFile::remove(fileOf(u"service"_s));
}

} // namespace systole
