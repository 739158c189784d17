#pragma once

#include "core/protocol/ModelError.h"
#include "core/settings/ModelCatalogue.h"

#include <QSet>

namespace systole {

/// Remembers which request options a server has rejected for each model. This is learned from errors, because
/// no list says which options a model accepts.
class RefusedOptions
{
public:
    struct Option {
        QString name;
        QString errorPattern; ///< A regular expression that matches errors about this option.
    };

    explicit RefusedOptions(const QList<Option> &options);

    bool has(const ModelInfo &model, const QString &option) const;
    /// Records the option that the error rejects. Returns true if that option was not rejected before.
    bool learn(const ModelInfo &model, const ModelError &error);

private:
    QList<Option> m_options;
    QSet<QStringList> m_refused;
};

} // namespace systole
