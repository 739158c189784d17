#include "core/doctor/MachineChecks.h"

#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/base/Resources.h"
#include "core/platform/RealPath.h"
#include "core/platform/RunProcess.h"
#include "core/process/SessionSandbox.h"
#include "core/process/Trial.h"
#include "core/store/Project.h"

#include <QRegularExpression>
#include <QSysInfo>
#include <QTemporaryDir>
#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class MachineChecks
{
    Q_DECLARE_TR_FUNCTIONS(Doctor)
    using enum Diagnosis::State;

public:
    static Diagnosis versions()
    {
        return {u"Systole"_s, Passed,
                u"%1, Qt %2, %3, Linux %4"_s.arg(version(), QLatin1StringView(qVersion()),
                                                 QSysInfo::prettyProductName(), QSysInfo::kernelVersion())};
    }

    static Diagnoses settings(const Result<Project> &project)
    {
        const QString subject = tr("Settings");
        if (!project)
            return {{subject, Failed, project.error().message}};
        Diagnoses diagnoses;
        if (const FolderTrust &trust = project->settings.trust;
            trust.state != FolderTrust::State::Trusted && !trust.grants.isEmpty())
            diagnoses.append({subject, Warning,
                              tr("This project is not trusted, so its provider, hooks, servers and allow "
                                 "rules do not count.")});
        for (const QString &warning : project->settings.warnings)
            diagnoses.append({subject, Warning, warning});
        return diagnoses.isEmpty() ? Diagnoses{{subject, Passed, tr("They are valid.")}} : diagnoses;
    }

    static Diagnoses isolation(const QString &root, const Locations &locations, bool isEnabled)
    {
        const QString subject = tr("Sandbox");
        if (!isEnabled)
            return {
                {subject, Warning, tr("“sandbox.enabled” switches it off, and drafts and trials with it.")}};
        SessionSandbox sandbox(locations, root, newId(), {});
        if (const auto works = sandbox.check(); !works)
            return {{subject, Failed, works.error().message},
                    {tr("Overlay"), Skipped, tr("It needs the sandbox.")}};
        const auto trial = Trial::begin(sandbox, root);
        return {{subject, Passed, tr("Commands can run in it.")},
                {tr("Overlay"), trial ? Passed : Failed,
                 trial ? tr("Drafts and trials work.") : trial.error().message}};
    }

    static Diagnosis program(const QString &name, const QString &package, const QVersionNumber &oldest,
                             const QString &root)
    {
        static const QRegularExpression number(uR"(\d+(\.\d+)+)"_s);
        const auto output =
            runAndWait({findHelper(name, root), {u"--version"_s}, u"/"_s, childEnvironment()});
        const auto found = QVersionNumber::fromString(
            number.match(QString::fromUtf8(output.value_or(ProcessOutput()).standardOutput)).captured());
        if (found.isNull())
            return {package, Failed, tr("It does not run. Install the package “%1”.").arg(package)};
        if (found < oldest)
            return {
                package, Failed,
                tr("Version %1 is too old. Install %2 or later.").arg(found.toString(), oldest.toString())};
        return {package, Passed, found.toString()};
    }
};

} // namespace

Diagnoses checkMachine(const QString &root, const Locations &locations, const SettingsOverrides &overrides)
{
    // The home folder is no project, and holds the data that an overlay cannot cover.
    const QTemporaryDir standIn;
    const bool isProject = !root.isEmpty() && !isWithin(realPath(locations.data), realPath(root));
    const QString folder = realPath(isProject ? root : standIn.path());
    const Result<Project> project = openProject(folder, locations, overrides);
    return Diagnoses{MachineChecks::versions()} + MachineChecks::settings(project)
        + MachineChecks::isolation(folder, locations, !project || project->settings.sandbox.enabled)
        + Diagnoses{MachineChecks::program(u"git"_s, u"git"_s, {2, 33}, folder),
                    MachineChecks::program(u"rg"_s, u"ripgrep"_s, {}, folder)};
}

} // namespace systole
