#pragma once

#include "core/base/Result.h"

#include <optional>

namespace systole {

struct CellEdit {
    enum class Mode { Replace, Insert, Delete };

    Mode mode = Mode::Replace;
    QString cellId; ///< The cell's id, or "cell-N" for the cell at 0-based index N.
    QString cellType; ///< Empty to keep the cell's type. A new cell defaults to code.
    QString source;
    QString newId; ///< The id for a new cell, used if the notebook's format has ids.
};

/// Returns a Jupyter notebook with `edit` applied, in the file's own indentation and line endings. No byte of
/// another cell changes. Error messages are written for the model.
Result<QByteArray> editNotebook(const QByteArray &notebook, const CellEdit &edit);

/// Returns the text of the cell that `cellId` names, or nullopt if there is no such cell.
std::optional<QString> cellSource(const QByteArray &notebook, const QString &cellId);

} // namespace systole
