#pragma once

#include "ui/diff/DiffLayout.h"

namespace systole {

/// Draws the rows above each file and each hunk of a review, and knows where their controls are.
class DiffHeaders
{
    Q_DECLARE_TR_FUNCTIONS(DiffView)

public:
    static constexpr int height = 36;

    Choices choices = Choices::AcceptOrReject;

    static void paintFile(QPainter &painter, const QRect &rect, const DiffFile &file);
    void paintHunk(QPainter &painter, const QRect &rect, const DiffFile &file, int hunk,
                   bool isCurrent) const;

    /// Returns the rectangle of a control in the hunk's header. Empty if the hunk does not offer it.
    QRect buttonRect(const QRect &header, const DiffFile &file, int hunk, HunkButton button) const;
};

} // namespace systole
