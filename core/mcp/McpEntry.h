#pragma once

#include "core/base/Clock.h"
#include "core/permissions/McpNames.h"

#include <QMap>
#include <QStringList>
#include <QUrl>

namespace systole {

/// How to reach one server, with its variables expanded.
struct McpEntry {
    enum class Owner { Systole, Project, Other };
    enum class Hold { None, Untrusted, SwitchedOff };

    QString name;
    QString place;
    Owner owner = Owner::Other;
    QString written; ///< The whole entry, as it stands in its file.
    QString target; ///< Its command line or address, likewise.
    QString problem; ///< Why it cannot be started.
    Hold hold = Hold::None;

    QString command;
    QStringList arguments;
    QString folder;
    bool isForAnyProject = false; ///< So the user has not chosen to have it start in this one.
    QMap<QString, QString> environment;
    QUrl url;
    QMap<QString, QString> headers;
    std::optional<QStringList> onlyTools;
    QStringList withheldTools;
    Milliseconds callTimeout = std::chrono::minutes(10);

    /// What its tools' names start with, and what a rule for all of them is: "mcp__name".
    QString prefix() const { return mcpPrefix(name); }

    bool operator==(const McpEntry &) const = default;
};

} // namespace systole
