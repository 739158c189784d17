#pragma once

#include "core/base/Result.h"
#include "core/settings/Locations.h"
#include "core/settings/Settings.h"

#include <QJsonValue>

namespace systole {

// All of these write to the user's own files only, and keep what else is in them.

Result<void> saveUserSetting(const Locations &locations, const QString &key, const QJsonValue &value);

Result<void> saveAllowRules(const Locations &locations, const QString &root, const QStringList &rules);

/// `rule` is removable.
Result<void> removeRule(const Locations &locations, const QString &root, const RuleText &rule,
                        RuleEffect effect);

/// Records the user's answer about exactly these grants.
Result<void> saveTrust(const Locations &locations, const QString &root, const QList<Grant> &grants,
                       bool trusted);

} // namespace systole
