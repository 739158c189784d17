#pragma once

#include "ui/diff/DiffRows.h"

namespace systole {

/// How the user has arranged the window. All of its sessions share it.
struct WindowLayout {
    QByteArray geometry;
    bool showsSessions = true;
    bool showsPanels = true;
    QByteArray chatSplit;
    QByteArray panelSplit;
    DiffStyle diffStyle = DiffStyle::Split;
    QStringList collapsedProjects;

    // Both touch the disk: they are for before the window shows, and after it has gone.
    static WindowLayout load(const QString &path);
    void save(const QString &path) const;
};

} // namespace systole
