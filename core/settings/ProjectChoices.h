#pragma once

#include "core/base/Result.h"
#include "core/settings/Locations.h"

#include <QStringList>

#include <functional>

namespace systole {

/// The user's decisions about one project. They are stored with the user's own settings, where the project
/// cannot change them.
struct ProjectChoices {
    QStringList allow; ///< The rules saved by "Always allow".
    // These lists hold the digests of the grants that the user has trusted or declined.
    QStringList trusted;
    QStringList declined;
    QString checkCommand; ///< The command with which the user last checked the selection of a review.

    static Result<ProjectChoices> load(const Locations &locations, const QString &root);
    static Result<void> update(const Locations &locations, const QString &root,
                               const std::function<void(ProjectChoices &)> &change);
};

} // namespace systole
