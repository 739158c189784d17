#include "ui/diff/DiffRows.h"

namespace systole {
namespace {

constexpr int contextLines = 3;

using Kind = DiffRow::Kind;

/// Builds the rows of a diff from top to bottom.
class RowBuilder
{
public:
    RowBuilder(DiffStyle style, const QSet<int> &openFolds)
        : m_style(style)
        , m_openFolds(openFolds)
    {
    }

    /// Adds the unchanged lines before `end` that lie between the hunks `above` and `below`. Either hunk may
    /// be DiffRow::none.
    void addGap(int end, int above, int below)
    {
        const int length = end - m_before;
        const int leading = below == DiffRow::none
            ? 0
            : std::min(contextLines, above == DiffRow::none ? length : (length + 1) / 2);
        const int trailing = above == DiffRow::none ? 0 : std::min(contextLines, length - leading);
        const int hidden = length - trailing - leading;

        addContext(trailing, above);
        if (hidden > 1 && !m_openFolds.contains(m_before)) {
            rows.append({Kind::Fold, DiffRow::none, m_before, m_after, hidden});
            m_before += hidden;
            m_after += hidden;
        } else {
            addContext(hidden, DiffRow::none);
        }
        if (below != DiffRow::none && m_style != DiffStyle::Compact)
            rows.append({Kind::Header, below});
        addContext(leading, below);
    }

    void addHunk(const Hunk &hunk, int index)
    {
        const auto line = [](const LineRange &range, int offset) {
            return offset < range.count ? range.start + offset : DiffRow::none;
        };
        if (m_style == DiffStyle::Split) {
            for (int offset = 0; offset < std::max(hunk.before.count, hunk.after.count); ++offset)
                rows.append({Kind::Change, index, line(hunk.before, offset), line(hunk.after, offset)});
        } else {
            for (int before = hunk.before.start; before < hunk.before.end(); ++before)
                rows.append({Kind::Change, index, before, DiffRow::none});
            for (int after = hunk.after.start; after < hunk.after.end(); ++after)
                rows.append({Kind::Change, index, DiffRow::none, after});
        }
        m_before = hunk.before.end();
        m_after = hunk.after.end();
    }

    QList<DiffRow> rows;

private:
    void addContext(int count, int hunk)
    {
        for (; count > 0; --count)
            rows.append({Kind::Context, hunk, m_before++, m_after++});
    }

    DiffStyle m_style;
    const QSet<int> &m_openFolds;
    int m_before = 0;
    int m_after = 0;
};

qsizetype lastRowWhere(const QList<DiffRow> &rows, const std::function<bool(const DiffRow &)> &matches)
{
    qsizetype row = rows.size() - 1;
    while (row >= 0 && !matches(rows[row]))
        --row;
    return row;
}

/// Removes the hunk's new lines from `rows`, and returns the row below which the hunk's editor goes.
qsizetype removeNewLines(QList<DiffRow> &rows, int hunk)
{
    const auto isOfHunk = [hunk](const DiffRow &row) { return row.hunk == hunk && row.kind == Kind::Change; };
    const qsizetype last = lastRowWhere(rows, isOfHunk);
    if (last < 0)
        return rows.indexOf({Kind::Header, hunk});
    for (DiffRow &row : rows) {
        if (isOfHunk(row)) {
            row.after = DiffRow::none;
            row.afterPiece = {};
        }
    }
    return last
        - rows.removeIf([&](const DiffRow &row) { return isOfHunk(row) && row.beforePiece.byteStart < 0; });
}

} // namespace

std::optional<DiffLine> DiffRow::lineNearest(Side side) const
{
    if (kind != Kind::Context && kind != Kind::Change)
        return std::nullopt;
    const bool isBefore = after == none || (kind == Kind::Change && side == Side::Before && before != none);
    return isBefore ? DiffLine{Side::Before, before} : DiffLine{Side::After, after};
}

QSet<int> foldsHiding(const QList<InsetPlace> &places, const FileChange &change)
{
    QSet<int> folds;
    for (const DiffRow &row :
         places.isEmpty() ? QList<DiffRow>() : diffRows(change, DiffStyle::Compact, {})) {
        const auto isHidden = [&row](const InsetPlace &place) {
            const auto *line = std::get_if<DiffLine>(&place);
            return line && line->index >= row.lineOn(line->side)
                && line->index < row.lineOn(line->side) + row.hiddenLines;
        };
        if (row.kind == Kind::Fold && std::ranges::any_of(places, isHidden))
            folds.insert(row.before);
    }
    return folds;
}

QList<DiffRow> withInsets(QList<DiffRow> rows, const QList<InsetPlace> &places)
{
    std::optional<int> edited;
    for (int inset = 0; inset < places.size(); ++inset) {
        if (const auto *hunk = std::get_if<int>(&places[inset])) {
            edited = *hunk;
            const qsizetype above = removeNewLines(rows, *hunk);
            if (above >= 0)
                rows.insert(above + 1, {.kind = Kind::Inset, .hunk = *hunk, .inset = inset});
            continue;
        }
        const auto &line = std::get<DiffLine>(places[inset]);
        const qsizetype above = lastRowWhere(rows, [&](const DiffRow &row) {
            return row.shows(line) && (row.kind != Kind::Change || row.hunk != edited);
        });
        if (above >= 0)
            rows.insert(above + 1, {.kind = Kind::Inset, .hunk = rows.at(above).hunk, .inset = inset});
    }
    return rows;
}

QList<DiffRow> diffRows(const FileChange &change, DiffStyle style, const QSet<int> &openFolds)
{
    RowBuilder builder(style, openFolds);
    const int hunkCount = change.hunks().size();
    for (int index = 0; index < hunkCount; ++index) {
        builder.addGap(change.hunks()[index].before.start, index - 1, index);
        builder.addHunk(change.hunks()[index], index);
    }
    builder.addGap(change.baseLines().size(), hunkCount - 1, DiffRow::none);
    return builder.rows;
}

} // namespace systole
