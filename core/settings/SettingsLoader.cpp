#include "core/settings/SettingsLoader.h"

#include "core/base/Files.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSaveFile>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString settingsFileIn(const QString &folder)
{
    return folder + u"/settings.json"_s;
}

} // namespace

Result<Settings> loadSettings(const Locations &locations, const QString &projectRoot,
                              const SettingsOverrides &overrides)
{
    if (!overrides.file.isEmpty() && !QFileInfo::exists(overrides.file))
        return fail(ErrorKind::NotFound,
                    QCoreApplication::translate("Settings", "The settings file %1 does not exist.")
                        .arg(overrides.file));

    QList<Result<SettingsLayer>> layers;
    const auto addFile = [&layers](const QString &path, SettingsLayer layer) {
        const auto values = readSettingsFile(path);
        layer.values = values.value_or(QJsonObject());
        layer.origin = path;
        // Of a project's file for another agent, nothing is used, so nothing is lost if it is broken.
        layers.append(values || (layer.inProject && layer.hooksOnly) ? Result<SettingsLayer>(layer)
                                                                     : fail(values));
    };
    addFile(settingsFileIn(locations.home + u"/.claude"_s), {.hooksOnly = true});
    addFile(settingsFileIn(locations.userConfig), {.baseFolder = locations.userConfig});
    for (const QString &name : {u".claude/settings.json"_s, u".claude/settings.local.json"_s,
                                u".systole/settings.json"_s, u".systole/settings.local.json"_s}) {
        if (!projectRoot.isEmpty() && QFileInfo(projectRoot) != QFileInfo(locations.home))
            addFile(projectRoot + u'/' + name,
                    {.baseFolder = projectRoot,
                     .trusted = overrides.trustProject,
                     .inProject = true,
                     .hooksOnly = name.startsWith(u".claude")});
    }
    if (!overrides.file.isEmpty())
        addFile(overrides.file, {.baseFolder = QFileInfo(overrides.file).absolutePath()});
    layers.append(SettingsLayer{overrides.environment,
                                QCoreApplication::translate("Settings", "The environment"), projectRoot});
    layers.append(SettingsLayer{overrides.flags, QCoreApplication::translate("Settings", "The command line"),
                                projectRoot});
    addFile(settingsFileIn(locations.managedConfig), {.baseFolder = projectRoot});

    Settings settings;
    for (const Result<SettingsLayer> &layer : std::as_const(layers)) {
        if (!layer)
            return fail(layer);
        if (const auto applied = applyLayer(settings, *layer); !applied)
            return fail(applied);
    }
    return settings;
}

Result<void> saveUserSetting(const Locations &locations, const QString &key, const QJsonValue &value)
{
    QSaveFile file(settingsFileIn(locations.userConfig));
    auto values = readSettingsFile(file.fileName());
    if (!values)
        return fail(values);
    if (auto folder = makePrivateFolder(locations.userConfig); !folder)
        return folder;
    values->insert(key, value);
    if (!file.open(QIODevice::WriteOnly) || file.write(QJsonDocument(*values).toJson()) < 0 || !file.commit())
        return fail(ErrorKind::Io, u"%1: %2"_s.arg(file.fileName(), file.errorString()));
    return {};
}

} // namespace systole
