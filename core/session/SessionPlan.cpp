#include "core/session/SessionPlan.h"

#include "core/model/ModelCatalogue.h"
#include "core/session/SessionStore.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QUuid>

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

/// A session follows its project to another folder only if the old one is gone.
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

/// What was said to one provider, perhaps a local one, goes to another only when the user says so.
Result<Project> onItsOwnProvider(const Project &project, const std::optional<ModelName> &last,
                                 const Locations &locations)
{
    SettingsOverrides overrides = project.overrides;
    QJsonObject &flags = overrides.flags;
    const QString askedModel = flags.value(u"model").toString();
    if (!last || last->provider == project.settings.provider || flags.contains(u"provider")
        || modelInfo(askedModel).vendor == project.settings.provider)
        return project;
    // One that is gone has no address, so the session opens, and sends nothing.
    flags.insert(u"providers", QJsonObject{{last->provider, QJsonObject()}});
    flags.insert(u"provider", last->provider);
    flags.insert(u"model", askedModel.isEmpty() ? last->id : askedModel);
    return openProject(project.root, locations, overrides);
}

} // namespace

Result<SessionPlan> planSession(const SessionChoice &choice, const Locations &locations,
                                const SettingsOverrides &overrides)
{
    const SessionStore store(locations);
    if (choice.kind == Kind::New || choice.kind == Kind::AfterClear) {
        const auto project = openProject(choice.folder, locations, overrides);
        if (!project)
            return fail(project);
        const QString id = QUuid::createUuid().toString(QUuid::WithoutBraces);
        return SessionPlan{choice.kind, id, *project,
                           std::make_shared<TranscriptFile>(
                               TranscriptFile::forNewSession(store.transcriptPath(id), project->root))};
    }

    const auto id = storedId(choice, store);
    if (!id)
        return fail(id);
    auto file = store.open(*id);
    if (!file)
        return fail(file);
    const StoredSession stored = store.describe(*id);
    const auto folder = folderFor(choice, stored.root);
    auto project = folder ? openProject(*folder, locations, overrides) : fail(folder);
    if (project)
        project = onItsOwnProvider(*project, file->lastModel(), locations);
    if (!project)
        return fail(project);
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
    return SessionPlan{Kind::Stored, *id, *project, std::make_shared<TranscriptFile>(std::move(*file)),
                       stored.title};
}

} // namespace systole
