#pragma once

#include "core/base/Result.h"
#include "core/settings/Locations.h"

#include <QStringList>

#include <functional>

namespace systole {

/// What the user has decided about one project. It is kept with their own settings, where the project cannot
/// change it.
struct ProjectChoices {
    QStringList allow; ///< From "Always allow".
    // Digests of grants.
    QStringList trusted;
    QStringList declined;

    static Result<ProjectChoices> load(const Locations &locations, const QString &root);
    static Result<void> update(const Locations &locations, const QString &root,
                               const std::function<void(ProjectChoices &)> &change);
};

} // namespace systole
