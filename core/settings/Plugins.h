#pragma once

#include "core/settings/Locations.h"
#include "core/settings/SetUpItem.h"
#include "core/settings/SettingsFile.h"

#include <QMap>

namespace systole {

/// A plugin that the user has installed with Claude Code, and that is enabled.
struct Plugin {
    /// A JSON file of the plugin, or the part of its manifest that stands for one.
    struct File {
        QString path;
        SettingsFile content;
    };

    QString name;
    QString root;
    QString dataFolder;
    QStringList skillFolders;
    QStringList commandPaths; ///< Each is a folder or a Markdown file, as are `agentPaths`.
    QStringList agentPaths;
    QList<File> hooks;
    QList<File> servers;

    /// Returns the variables by which the plugin's files name its folders.
    QMap<QString, QString> variables() const;
    /// Returns `text` with those variables filled in.
    QString expanded(QString text) const;
};

/// A setting's choice to switch a plugin on or off.
struct PluginSwitch {
    bool isOn = true;
    QString place;
};

/// Returns the installed plugins that apply in the project at `root`. `switches` is keyed by
/// NAME@MARKETPLACE. Appends each plugin, and each part that Systole cannot use, to `items`.
QList<Plugin> readPlugins(const Locations &locations, const QString &root,
                          const QMap<QString, PluginSwitch> &switches, SetUpItems &items);

} // namespace systole
