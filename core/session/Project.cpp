#include "core/session/Project.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace systole {

Result<Project> openProject(const QString &folder, const Locations &locations,
                            const SettingsOverrides &overrides)
{
    const QFileInfo info(folder);
    if (!info.isDir())
        return fail(ErrorKind::NotFound,
                    QCoreApplication::translate("Project", "%1 is not a folder.").arg(folder));
    const QString root = info.canonicalFilePath();
    const auto settings = loadSettings(locations, root, overrides);
    if (!settings)
        return fail(settings);
    const auto policy = Policy::fromSettings(*settings, root, locations);
    if (!policy)
        return fail(policy);
    Project project{root, *settings, *policy, overrides};
    for (const HookSettings &written : settings->hooks) {
        const auto hook = Hook::parse(written, {root, locations.home});
        if (!hook)
            return fail(hook);
        project.hooks.append(*hook);
    }
    return project;
}

} // namespace systole
