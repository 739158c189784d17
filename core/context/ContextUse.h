#pragma once

#include "core/context/ContextLimits.h"

namespace systole {

/// What fills the context window, in estimated tokens.
struct ContextUse {
    struct Part {
        QString name;
        qint64 tokens = 0;
    };

    QList<Part> parts;
    qint64 total = 0;
    qint64 window = 0;
    QList<Part> thresholds;

    static ContextUse of(const Projection &projection, const ContextLimits &limits, bool autoCompact);
};

} // namespace systole
