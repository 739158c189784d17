#pragma once

#include "core/mcp/McpEntry.h"

#include <QJsonObject>
#include <QProcessEnvironment>

namespace systole {

/// One server's entry as it is written in a configuration, in the format of .mcp.json.
struct McpDefinition {
    QString name;
    QJsonObject json;
    QString place; ///< The file or the command-line option that holds the entry.
    McpEntry::Owner owner = McpEntry::Owner::Other;
    bool isForAnyProject = false;
    bool isSwitchedOff = false;
    QMap<QString, QString> variables; ///< The variables that a plugin adds for its servers.

    /// Returns the server for the project at `root`. `settingsVariables` holds the `env` that applies to it.
    McpEntry toEntry(const QString &root, const QMap<QString, QString> &settingsVariables) const;
};

} // namespace systole
