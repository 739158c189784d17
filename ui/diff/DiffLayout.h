#pragma once

#include "ui/diff/DiffFile.h"
#include "ui/diff/DiffPainter.h"

namespace systole {

/// Arranges the rows of all files of a diff in one column.
class DiffLayout
{
public:
    struct InsetSpot {
        int file = 0;
        InsetPlace place;
    };

    explicit DiffLayout(DiffStyle style)
        : m_style(style)
    {
    }

    void setFiles(const QList<DiffFile> &files);
    int fileCount() const { return int(m_sections.size()); }
    const DiffFile &file(int index) const { return m_sections[index].file; }
    /// Returns the file for modification. Its rows are built again by the next build().
    DiffFile &editFile(int index);
    void setStates(int file, const QList<HunkState> &states) { m_sections[file].file.states = states; }
    void setMoves(int file, const QList<MovedLines> &moves) { m_sections[file].file.moves = moves; }
    void setChange(int file, const FileChange &change);
    /// Creating a file's painter splits the file into lines, so a collapsed file has none until this call.
    DiffPainter &painter(int file) const;

    DiffStyle style() const { return m_style; }
    void setStyle(DiffStyle style);

    /// Builds the rows for a view that is `width` pixels wide. Only files that need it are done again.
    /// Returns true if any row may have changed.
    bool build(int width, const QList<InsetSpot> &insets);

    const QList<DiffRow> &rows() const { return m_rows; }
    /// Returns the first row at or after `file`, which may be the number of rows.
    qsizetype firstRowOf(int file) const { return m_firstRows.value(file, m_rows.size()); }
    /// Returns the first row of `file` that passes `test`, or the number of rows.
    qsizetype findRow(int file, const std::function<bool(const DiffRow &)> &test) const;

private:
    struct Section {
        DiffFile file;
        mutable std::optional<DiffPainter> painter;
        QList<InsetPlace> places;
        int columns = 0;
        std::optional<QList<DiffRow>> rows; ///< Empty if they have to be built.
    };

    QList<DiffRow> rowsOf(Section &section) const;

    DiffStyle m_style;
    std::vector<Section> m_sections;
    QList<DiffRow> m_rows;
    QList<qsizetype> m_firstRows;
};

} // namespace systole
