#pragma once

#include "ui/diff/DiffRows.h"

namespace systole {

/// Holds the user's arrangement of the window, which all of the window's sessions share.
struct WindowLayout {
    QByteArray geometry;
    bool showsSessions = true;
    bool showsPanels = true;
    QByteArray chatSplit;
    QByteArray panelSplit;
    DiffStyle diffStyle = DiffStyle::Split;
    QStringList collapsedProjects;

    // load() and save() block on the disk, so call them only before the window is shown or after it closes.
    static WindowLayout load(const QString &path);
    void save(const QString &path) const;
};

} // namespace systole
