#include "ui/window/WindowLayout.h"

#include "core/platform/Files.h"

#include <QFileInfo>
#include <QSettings>

namespace systole {

WindowLayout WindowLayout::load(const QString &path)
{
    const QSettings file(path, QSettings::IniFormat);
    return {.geometry = file.value("geometry").toByteArray(),
            .showsSessions = file.value("showsSessions", true).toBool(),
            .showsPanels = file.value("showsPanels", true).toBool(),
            .chatSplit = file.value("chatSplit").toByteArray(),
            .panelSplit = file.value("panelSplit").toByteArray(),
            .diffStyle = file.value("unifiedDiff").toBool() ? DiffStyle::Unified : DiffStyle::Split,
            .collapsedProjects = file.value("collapsedProjects").toStringList(),
            .docksReview = file.value("docksReview").toBool(),
            .dockedDiffStyle =
                file.value("unifiedDockedDiff", true).toBool() ? DiffStyle::Unified : DiffStyle::Split,
            .reviewSplit = file.value("reviewSplit").toByteArray(),
            .terminalSplit = file.value("terminalSplit").toByteArray(),
            .remoteFolders = file.value("remoteFolders").toStringList()};
}

void WindowLayout::save(const QString &path) const
{
    if (!makePrivateFolder(QFileInfo(path).path()))
        return;
    QSettings file(path, QSettings::IniFormat);
    file.setValue("geometry", geometry);
    file.setValue("showsSessions", showsSessions);
    file.setValue("showsPanels", showsPanels);
    file.setValue("chatSplit", chatSplit);
    file.setValue("panelSplit", panelSplit);
    file.setValue("unifiedDiff", diffStyle == DiffStyle::Unified);
    file.setValue("collapsedProjects", collapsedProjects);
    file.setValue("docksReview", docksReview);
    file.setValue("unifiedDockedDiff", dockedDiffStyle == DiffStyle::Unified);
    file.setValue("reviewSplit", reviewSplit);
    file.setValue("terminalSplit", terminalSplit);
    file.setValue("remoteFolders", remoteFolders);
}

} // namespace systole
