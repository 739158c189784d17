#pragma once

#include "ui/diff/DiffRows.h"

namespace systole {

/// Holds the user's arrangement of the window, which all of the window's sessions share.
struct WindowLayout {
    QByteArray geometry;
    bool showsSessions = true; ///< True if the sidebar is shown.
    bool showsPanels = true; ///< True if the Changes and Activity panels are shown.
    QByteArray chatSplit; ///< The state of the splitter between the chat and the panels.
    QByteArray panelSplit; ///< The state of the splitter between the two panels.
    DiffStyle diffStyle = DiffStyle::Split;
    QStringList collapsedProjects;
    bool docksReview = false; ///< True if reviews open beside the chat, and not in a dialog.
    DiffStyle dockedDiffStyle = DiffStyle::Unified;
    QByteArray reviewSplit; ///< The state of the splitter between the chat and a docked review.
    QByteArray terminalSplit; ///< The state of the splitter between the chat and the bottom panel.

    QStringList remoteFolders; ///< The folders on other machines that were opened last, each a HostPath.
    // load() and save() block on the disk, so call them only before the window is shown or after it closes.
    static WindowLayout load(const QString &path);
    void save(const QString &path) const;
};

} // namespace systole
