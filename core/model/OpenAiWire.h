#pragma once

#include "core/model/ModelClient.h"

#include <QSet>

namespace systole {

// What Responses and Chat Completions have in common.

QString dataUrl(const Image &image);

/// Neither API has a mark for a call that failed.
QString resultText(const ToolResult &result);

/// Arguments that are left out are an empty object.
ToolCall parseCall(const QString &id, const QString &name, const QString &arguments);

/// Both count what was cached as part of the input.
Usage usageOf(qint64 input, qint64 cached, qint64 written, qint64 output);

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
