#include "core/store/SessionPlan.h"

#include "core/base/NewId.h"
#include "core/store/SessionStore.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace systole {
namespace {

using Kind = SessionChoice::Kind;

Result<QString> storedId(const SessionChoice &choice, const SessionStore &store)
{
    if (choice.kind == Kind::Stored)
        return choice.id;
    const QString root = QFileInfo(choice.folder).canonicalFilePath();
    const QList<StoredSession> latest = root.isEmpty() ? QList<StoredSession>() : store.list(root, 1);
    if (latest.isEmpty())
        return fail(ErrorKind::NotFound,
                    QCoreApplication::translate("SessionPlan", "There is no session to continue in %1.")
                        .arg(QFileInfo(choice.folder).absoluteFilePath()));
    return latest.first().id;
}

/// Returns the folder to resume in. A session may move to another folder only if its old folder is gone.
Result<QString> folderFor(const SessionChoice &choice, const QString &storedRoot)
{
    if (choice.folder.isEmpty())
        return storedRoot;
    if (QFileInfo(storedRoot).isDir() && QFileInfo(storedRoot) != QFileInfo(choice.folder))
        return fail(ErrorKind::Conflict,
                    QCoreApplication::translate("SessionPlan", "That session belongs to %1. Resume it there.")
                        .arg(storedRoot));
    return choice.folder;
}

Result<Project> withModel(const Project &project, const ModelName &model, const Locations &locations)
{
    SettingsOverrides overrides = project.overrides;
    // A provider missing from the settings is added without an address, so that its sessions still open.
    overrides.flags.insert(u"providers", QJsonObject{{model.provider, QJsonObject()}});
    overrides.flags.insert(u"provider", model.provider);
    overrides.flags.insert(u"model", model.id.isEmpty() ? QJsonValue::Undefined : QJsonValue(model.id));
    return openProject(project.root, locations, overrides);
}

/// Keeps a resumed session on its last provider unless the user names another. The conversation may have been
/// with a local model, and must not be sent elsewhere without the user's consent.
Result<Project> withLastProvider(const Project &project, const ModelName &last, const Locations &locations)
{
    const QJsonObject &flags = project.overrides.flags;
    const Provider configured = project.settings.chosenProvider();
    if (flags.contains(u"provider") || (configured.name == last.provider && !configured.model.isEmpty()))
        return project;
    return withModel(project, {last.provider, flags[u"model"].toString(last.id)}, locations);
}

/// `flags` are those of the command line.
Result<Project> withLastChoices(const Project &project, const ModelChoice &last, const QJsonObject &flags,
                                const Locations &locations)
{
    const bool keepsModel = !flags.contains(u"provider") && !flags.contains(u"model")
        && !last.model.id.isEmpty() && last.model.id != project.settings.chosenProvider().model;
    auto chosen = keepsModel ? withModel(project, last.model, locations) : project;
    if (!chosen || !last.mode)
        return chosen;
    chosen->settings.effort = last.effort;
    // Bypassing the permission checks takes the user's word for each run.
    if (flags[u"permissions"][u"defaultMode"].isUndefined() && last.mode != PermissionMode::BypassPermissions)
        chosen->policy.mode = *last.mode;
    return chosen;
}

/// Returns true if the provider's address has changed unexpectedly since the session last ran. A change to a
/// local address is accepted. So is an address that the environment or an administrator sets, unless the
/// session's last address was local.
bool hasMoved(const Project &project, const ModelChoice &last)
{
    const Provider provider = project.settings.chosenProvider();
    const bool wasLocal = Provider{.baseUrl = QUrl(last.origin)}.isLocal();
    return !last.origin.isEmpty() && provider.origin().toString() != last.origin && !provider.isLocal()
        && (wasLocal || !provider.isPinned);
}

Result<SessionPlan> planNew(const SessionChoice &choice, const Locations &locations,
                            const SettingsOverrides &overrides)
{
    auto project = openProject(choice.folder, locations, overrides);
    if (project && choice.model)
        project = withModel(*project, *choice.model, locations);
    if (!project)
        return fail(project);
    const QString id = newId();
    const QString path = SessionStore(locations).transcriptPath(id);
    return SessionPlan{choice.kind, id, *project,
                       std::make_shared<TranscriptFile>(TranscriptFile::forNewSession(path, project->root))};
}

Result<SessionPlan> planStored(const SessionChoice &choice, const Locations &locations,
                               const SettingsOverrides &overrides)
{
    const SessionStore store(locations);
    const auto id = storedId(choice, store);
    if (!id)
        return fail(id);
    auto file = store.open(*id);
    if (!file)
        return fail(file);
    const StoredSession stored = store.describe(*id);
    const auto folder = folderFor(choice, stored.root);
    auto project = folder ? openProject(*folder, locations, overrides) : fail(folder);
    const ModelChoice last = file->lastChoice().value_or(ModelChoice{{defaultProvider}});
    if (project)
        project = withLastProvider(*project, last.model, locations);
    if (project && choice.keepsChoices)
        project = withLastChoices(*project, last, overrides.flags, locations);
    if (!project)
        return fail(project);
    const auto formerRoots = store.moveTo(stored, project->root);
    if (!formerRoots)
        return fail(formerRoots);
    if (stored.hasDraft) {
        const QString asked = overrides.flags[u"permissions"][u"defaultMode"].toString();
        if (!asked.isEmpty() && permissionModeNames.value(asked) != PermissionMode::Draft)
            return fail(
                ErrorKind::Conflict,
                QCoreApplication::translate("SessionPlan",
                                            "That session has a draft, so it goes on in draft mode. To "
                                            "change the mode, first run: systole draft apply|discard %1")
                    .arg(*id));
        project->policy.mode = PermissionMode::Draft;
    }
    return SessionPlan{
        Kind::Stored,
        *id,
        *project,
        std::make_shared<TranscriptFile>(std::move(*file)),
        stored.title,
        !overrides.flags.contains(u"provider") && hasMoved(*project, last) ? last.origin : QString(),
        *formerRoots,
        stored.marks};
}

} // namespace

Result<SessionPlan> planSession(const SessionChoice &choice, const Locations &locations,
                                const SettingsOverrides &overrides)
{
    const bool isNew = choice.kind == Kind::New || choice.kind == Kind::AfterClear;
    return isNew ? planNew(choice, locations, overrides) : planStored(choice, locations, overrides);
}

} // namespace systole
