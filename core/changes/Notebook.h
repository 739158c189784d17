#pragma once

#include "core/base/Result.h"

#include <optional>

namespace systole {

struct CellEdit {
    enum class Mode { Replace, Insert, Delete };

    Mode mode = Mode::Replace;
    QString cellId; ///< Or "cell-N".
    QString cellType; ///< Empty to keep it; a new cell is then code.
    QString source;
    QString newId; ///< For a new cell, if the notebook's format has ids.
};

/// A Jupyter notebook with one cell changed, in the file's own indentation and line ends. No byte of another
/// cell changes. The errors are for the model.
Result<QByteArray> editNotebook(const QByteArray &notebook, const CellEdit &edit);

/// The text of the cell that `cellId` names, or nothing.
std::optional<QString> cellSource(const QByteArray &notebook, const QString &cellId);

} // namespace systole
