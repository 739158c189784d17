#pragma once

#include <QAbstractScrollArea>

namespace systole {

/// The base class for views that paint their own rows. Assistive technology sees a list of the rows' texts.
class RowView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    virtual int rowCount() const = 0;
    virtual QString rowText(int row) const = 0;
    /// rowRect() and rowAt() use viewport coordinates.
    virtual QRect rowRect(int row) const = 0;
    virtual int rowAt(QPoint point) const = 0;
    /// Returns the row that the keyboard acts on. The result is out of range if there is no such row.
    virtual int currentRow() const = 0;

protected:
    explicit RowView(QWidget *parent);

    // announce() and announceCurrentRow() notify a screen reader.
    void announce(const QString &text);
    void announceCurrentRow();
};

} // namespace systole
