#pragma once

#include <QAbstractScrollArea>

namespace systole {

/// A view that paints rows itself. Assistive technology sees it as a list, with each row's text.
class RowView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    virtual int rowCount() const = 0;
    virtual QString rowText(int row) const = 0;
    /// In the viewport's coordinates, as is `point`.
    virtual QRect rowRect(int row) const = 0;
    virtual int rowAt(QPoint point) const = 0;
    /// The row that the keyboard acts on; out of range if there is none.
    virtual int currentRow() const = 0;

protected:
    explicit RowView(QWidget *parent);

    // Both are for a screen reader.
    void announce(const QString &text);
    void announceCurrentRow();
};

} // namespace systole
