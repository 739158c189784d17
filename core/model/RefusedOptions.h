#pragma once

#include "core/protocol/ModelError.h"
#include "core/settings/ModelCatalogue.h"

#include <QSet>

namespace systole {

/// The options that servers have refused, for each model. No list tells which ones a model takes.
class RefusedOptions
{
public:
    struct Option {
        QString name;
        QString sign; ///< A pattern for the errors that are about it.
    };

    explicit RefusedOptions(const QList<Option> &options);

    bool has(const ModelInfo &model, const QString &option) const;
    /// True if the error names one that had not been refused before.
    bool learn(const ModelInfo &model, const ModelError &error);

private:
    QList<Option> m_options;
    QSet<QStringList> m_refused;
};

} // namespace systole
