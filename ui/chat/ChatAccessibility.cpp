#include "ui/chat/ChatAccessibility.h"

#include "ui/chat/ChatView.h"

#include <QAccessibleWidget>

namespace systole {
namespace {

class AccessibleRow : public QAccessibleInterface
{
public:
    AccessibleRow(ChatView *view, int row)
        : m_view(view)
        , m_row(row)
    {
    }

    int row() const { return m_row; }

    bool isValid() const override { return m_view && m_row < m_view->model().rowCount(); }
    QObject *object() const override { return nullptr; }
    QAccessibleInterface *parent() const override { return QAccessible::queryAccessibleInterface(m_view); }
    QAccessibleInterface *child(int) const override { return nullptr; }
    QAccessibleInterface *childAt(int, int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface *) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::ListItem; }
    void setText(QAccessible::Text, const QString &) override {}

    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Name && isValid() ? plainText(m_view->model().row(m_row)) : QString();
    }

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

private:
    QPointer<ChatView> m_view;
    int m_row;
};

class AccessibleChat : public QAccessibleWidget
{
public:
    explicit AccessibleChat(ChatView *view)
        : QAccessibleWidget(view, QAccessible::List)
    {
    }

    ~AccessibleChat() override
    {
        for (const QAccessible::Id id : std::as_const(m_rows))
            QAccessible::deleteAccessibleInterface(id);
    }

    int childCount() const override { return view()->model().rowCount(); }

    QAccessibleInterface *child(int row) const override
    {
        if (row < 0 || row >= childCount())
            return nullptr;
        if (!m_rows.contains(row))
            m_rows.insert(row, QAccessible::registerAccessibleInterface(new AccessibleRow(view(), row)));
        return QAccessible::accessibleInterface(m_rows.value(row));
    }

    int indexOfChild(const QAccessibleInterface *child) const override
    {
        const auto *row = dynamic_cast<const AccessibleRow *>(child);
        return row ? row->row() : -1;
    }

    QAccessibleInterface *childAt(int x, int y) const override
    {
        return childCount() == 0 ? nullptr
                                 : child(view()->rowAt(view()->viewport()->mapFromGlobal(QPoint(x, y))));
    }

    QAccessibleInterface *focusChild() const override
    {
        return view()->hasFocus() ? child(view()->currentRow()) : nullptr;
    }

private:
    ChatView *view() const { return static_cast<ChatView *>(widget()); }

    mutable QHash<int, QAccessible::Id> m_rows;
};

QAccessibleInterface *createInterface(const QString &, QObject *object)
{
    auto *view = qobject_cast<ChatView *>(object);
    return view ? new AccessibleChat(view) : nullptr;
}

} // namespace

void installChatAccessibility()
{
    QAccessible::installFactory(createInterface); // Does nothing the second time.
}

void announce(ChatView *view, const QString &text)
{
    if (!QAccessible::isActive() || text.isEmpty())
        return;
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    QAccessibleAnnouncementEvent event(view, text);
    QAccessible::updateAccessibility(&event);
#else
    view->setAccessibleDescription(text);
#endif
}

void announceFocus(ChatView *view, int row)
{
    QAccessibleEvent event(view, QAccessible::Focus);
    event.setChild(row);
    QAccessible::updateAccessibility(&event);
}

} // namespace systole
