#pragma once

#include "core/protocol/Place.h"

#include <QString>

namespace systole {

/// A text file, for the viewer.
struct FileContent {
    QString path;
    QString name; ///< The path relative to the project, if the file lies in the project.
    QByteArray text; ///< In UTF-8.
    Place place = Place::Project;
};

/// A part of a command's output, as plain text in UTF-8.
struct OutputPart {
    QByteArray lines; ///< Whole lines. Only a very long line is split between two parts.
    QByteArray openLine; ///< The last line, if it has no end yet. The next part repeats it.
    qint64 nextOffset = 0;
    bool hasMore = false;
};

} // namespace systole
