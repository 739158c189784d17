#include "ui/diff/DiffLayout.h"

#include "ui/diff/LineWrap.h"

namespace systole {
namespace {

/// Replaces all rows of each hidden hunk by one.
QList<DiffRow> withoutHunks(QList<DiffRow> rows, const QSet<int> &hidden)
{
    rows.removeIf([&hidden](const DiffRow &row) {
        return hidden.contains(row.hunk) && row.kind != DiffRow::Kind::Header;
    });
    for (DiffRow &row : rows) {
        if (hidden.contains(row.hunk))
            row.kind = DiffRow::Kind::HiddenHunk;
    }
    return rows;
}

} // namespace

void DiffLayout::setFiles(const QList<DiffFile> &files)
{
    m_sections.clear();
    m_rows.clear();
    m_firstRows.clear();
    for (const DiffFile &file : files)
        m_sections.push_back({file});
}

DiffFile &DiffLayout::editFile(int index)
{
    m_sections[index].rows.reset();
    return m_sections[index].file;
}

void DiffLayout::setChange(int file, const FileChange &change)
{
    editFile(file).change = change;
    m_sections[file].painter.reset();
    m_sections[file].file.moves.clear();
}

DiffPainter &DiffLayout::painter(int file) const
{
    const Section &section = m_sections[file];
    return section.painter ? *section.painter : section.painter.emplace(section.file.change, m_style);
}

void DiffLayout::setStyle(DiffStyle style)
{
    m_style = style;
    for (Section &section : m_sections) {
        section.rows.reset();
        if (section.painter)
            section.painter->setStyle(style);
    }
}

bool DiffLayout::build(int width, const QList<InsetSpot> &insets)
{
    QList<QList<int>> insetsOf(fileCount());
    for (int inset = 0; inset < insets.size(); ++inset)
        insetsOf[insets[inset].file].append(inset);

    bool hasChanged = false;
    for (int index = 0; index < fileCount(); ++index) {
        Section &section = m_sections[index];
        QList<InsetPlace> places;
        for (const int inset : insetsOf.at(index))
            places.append(insets[inset].place);
        const bool showsLines = !section.file.isCollapsed && !section.file.isHidden();
        const int columns = showsLines ? painter(index).columnsIn(width) : 0;
        if (section.rows && section.columns == columns && section.places == places)
            continue;
        section.columns = columns;
        section.places = places;
        section.rows = rowsOf(section);
        hasChanged = true;
    }
    if (!hasChanged && insets.isEmpty())
        return false;

    m_rows.clear();
    m_firstRows.clear();
    for (int index = 0; index < fileCount(); ++index) {
        m_firstRows.append(m_rows.size());
        for (DiffRow row : std::as_const(*m_sections[index].rows)) {
            row.file = index;
            row.inset = insetsOf.at(index).value(row.inset, DiffRow::none);
            m_rows.append(row);
        }
    }
    return hasChanged;
}

qsizetype DiffLayout::findRow(int file, const std::function<bool(const DiffRow &)> &test) const
{
    const auto end = m_rows.begin() + firstRowOf(file + 1);
    const auto found = std::find_if(m_rows.begin() + firstRowOf(file), end, test);
    return found == end ? m_rows.size() : found - m_rows.begin();
}

QList<DiffRow> DiffLayout::rowsOf(Section &section) const
{
    DiffFile &file = section.file;
    if (file.isHidden())
        return {};
    QList<DiffRow> rows;
    if (!file.name.isEmpty())
        rows.append({DiffRow::Kind::FileHeader});
    if (file.isCollapsed)
        return rows;
    file.openFolds += foldsHiding(section.places, file.change);
    const QList<DiffRow> lines = withoutHunks(file.rowsIn(m_style), file.hiddenHunks);
    return rows + withInsets(wrapRows(lines, file.change, section.columns), section.places);
}

} // namespace systole
