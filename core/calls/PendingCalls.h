#pragma once

#include "core/changes/TextFile.h"

#include <QMap>

namespace systole {

/// What is needed to start a response's remaining calls again in a later run, so that the question at which
/// they wait comes back. None of these calls has had an effect yet.
struct PendingCalls {
    QString questionId; ///< It is valid only in the run that asked.
    QStringList callIds;
    QString folder; ///< The working folder of commands.
    QMap<QString, TextFile> seenFiles; ///< The files to be edited, as the model saw them.
};

} // namespace systole
