#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Tokens and dollars, by model and by source. Attempts that failed count too: they are billed.
class Spending
{
public:
    struct Line {
        QString model;
        QuerySource source = QuerySource::Main;
        Usage usage;
        std::optional<double> dollars; ///< Nothing if the model's price is unknown.
    };

    void add(const ModelInfo &model, QuerySource source, const Usage &usage);

    const QList<Line> &lines() const { return m_lines; }
    /// The lines of each model, added up; their source means nothing.
    QList<Line> byModel() const;
    Usage usage() const;

    /// Nothing if any price is unknown.
    std::optional<double> dollars() const;

private:
    QList<Line> m_lines;
};

} // namespace systole
