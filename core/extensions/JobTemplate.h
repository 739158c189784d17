#pragma once

#include "core/extensions/Schedule.h"
#include "core/protocol/FolderTrust.h"
#include "core/protocol/Job.h"
#include "core/settings/Locations.h"

#include <QJsonObject>

namespace systole {

/// A prompt that runs unattended, with the settings for its runs. It is a Markdown file with front matter.
struct JobTemplate {
    QString name;
    QString path;
    bool isUsers = false; ///< True for the user's own job, and false for a project's.
    QString problem; ///< What is wrong with the file. If this is set, the members below mean nothing.

    QString title;
    QList<JobArgument> arguments;
    QString model;
    QStringList allowedTools;
    QStringList disallowedTools;
    std::optional<double> maxDollars;
    QString checkCommand;
    QString scheduleText;
    std::optional<Schedule> schedule;
    QString body;

    /// Returns the user's jobs, and then those of the project's that have other names.
    static QList<JobTemplate> readAll(const Locations &locations, const QString &root);

    /// Returns what the user has to trust before a project's job runs.
    QList<Grant> grants() const;
    /// Returns the prompt with `values` in place of the arguments. Fails if there are too few or too many.
    Result<QString> promptFor(const QStringList &values) const;
    /// Returns the command line's settings `flags` with the job's own added.
    QJsonObject flagsOver(QJsonObject flags) const;
};

} // namespace systole
