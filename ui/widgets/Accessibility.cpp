#include "ui/widgets/Accessibility.h"

#include "ui/widgets/RowView.h"
#include "ui/widgets/Widgets.h"

#include <QAccessibleWidget>
#include <QPointer>

namespace systole {
namespace {

/// Exposes one row of a RowView. Its text can be read by character, word and line, but has no caret.
class AccessibleRow : public QAccessibleInterface, public QAccessibleTextInterface
{
public:
    AccessibleRow(RowView *view, int row)
        : m_view(view)
        , m_row(row)
    {
    }

    int row() const { return m_row; }

    bool isValid() const override { return m_view && m_row < m_view->rowCount(); }
    QObject *object() const override { return nullptr; }
    QAccessibleInterface *parent() const override { return QAccessible::queryAccessibleInterface(m_view); }
    QAccessibleInterface *child(int) const override { return nullptr; }
    QAccessibleInterface *childAt(int, int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface *) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::ListItem; }
    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Name ? content() : QString();
    }
    void setText(QAccessible::Text, const QString &) override {}

    QRect rect() const override
    {
        return isValid() ? m_view->rowRect(m_row).translated(m_view->viewport()->mapToGlobal(QPoint()))
                         : QRect();
    }

    QAccessible::State state() const override
    {
        QAccessible::State state;
        state.readOnly = true;
        state.focusable = true;
        state.focused = isValid() && m_view->hasFocus() && m_view->currentRow() == m_row;
        state.offscreen = !isValid() || !m_view->rowRect(m_row).intersects(m_view->viewport()->rect());
        return state;
    }

    void *interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::TextInterface ? static_cast<QAccessibleTextInterface *>(this) : nullptr;
    }

    QString text(int start, int end) const override { return content().mid(start, end - start); }
    int characterCount() const override { return content().size(); }
    QRect characterRect(int) const override { return rect(); }
    int offsetAtPoint(const QPoint &point) const override { return rect().contains(point) ? 0 : -1; }
    int cursorPosition() const override { return 0; }
    void setCursorPosition(int) override {}
    int selectionCount() const override { return 0; }
    void selection(int, int *start, int *end) const override { *start = *end = 0; }
    void addSelection(int, int) override {}
    void removeSelection(int) override {}
    void setSelection(int, int, int) override {}
    void scrollToSubstring(int, int) override {}

    QString attributes(int, int *start, int *end) const override
    {
        *start = 0;
        *end = characterCount();
        return {};
    }

private:
    QString content() const { return isValid() ? m_view->rowText(m_row) : QString(); }

    QPointer<RowView> m_view;
    int m_row;
};

/// Exposes a RowView as a list of its rows, followed by its embedded widgets.
class AccessibleRows : public QAccessibleWidget
{
public:
    explicit AccessibleRows(RowView *view)
        : QAccessibleWidget(view, QAccessible::List)
    {
    }

    ~AccessibleRows() override
    {
        for (const QAccessible::Id id : std::as_const(m_rows))
            QAccessible::deleteAccessibleInterface(id);
    }

    int childCount() const override { return view()->rowCount() + insets().size(); }

    QAccessibleInterface *child(int index) const override
    {
        if (index < 0)
            return nullptr;
        if (index >= view()->rowCount())
            return QAccessible::queryAccessibleInterface(insets().value(index - view()->rowCount()));
        if (!m_rows.contains(index))
            m_rows.insert(index, QAccessible::registerAccessibleInterface(new AccessibleRow(view(), index)));
        return QAccessible::accessibleInterface(m_rows.value(index));
    }

    int indexOfChild(const QAccessibleInterface *child) const override
    {
        if (const auto *row = dynamic_cast<const AccessibleRow *>(child))
            return row->row();
        const qsizetype inset = child ? insets().indexOf(child->object()) : -1;
        return inset < 0 ? -1 : view()->rowCount() + inset;
    }

    QAccessibleInterface *childAt(int x, int y) const override
    {
        return view()->rowCount() == 0 ? nullptr
                                       : row(view()->rowAt(view()->viewport()->mapFromGlobal(QPoint(x, y))));
    }

    QAccessibleInterface *focusChild() const override
    {
        return view()->hasFocus() ? row(view()->currentRow()) : QAccessibleWidget::focusChild();
    }

private:
    RowView *view() const { return static_cast<RowView *>(widget()); }
    QAccessibleInterface *row(int index) const { return index < view()->rowCount() ? child(index) : nullptr; }

    /// Returns the child widgets that are embedded among the rows.
    QList<QWidget *> insets() const
    {
        return view()->viewport()->findChildren<QWidget *>(Qt::FindDirectChildrenOnly);
    }

    mutable QHash<int, QAccessible::Id> m_rows;
};

QAccessibleInterface *createInterface(const QString &, QObject *object)
{
    if (auto *label = qobject_cast<SpanLabel *>(object))
        return new QAccessibleWidget(label, QAccessible::StaticText);
    auto *view = qobject_cast<RowView *>(object);
    return view ? new AccessibleRows(view) : nullptr;
}

} // namespace

void installAccessibility()
{
    QAccessible::installFactory(createInterface);
}

} // namespace systole
