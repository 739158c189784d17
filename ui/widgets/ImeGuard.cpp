#include "ui/widgets/ImeGuard.h"

#include "ui/widgets/Keys.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWidget>

namespace systole {

ImeGuard::ImeGuard(QObject *parent)
    : QObject(parent)
{
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *focused) {
        if (m_watched)
            m_watched->removeEventFilter(this);
        m_watched = focused;
        m_isComposing = false;
        if (focused)
            focused->installEventFilter(this);
    });
}

bool ImeGuard::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::InputMethod)
        m_isComposing = !static_cast<QInputMethodEvent *>(event)->preeditString().isEmpty();
    if (!m_isComposing || (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride))
        return false;
    const auto &key = *static_cast<QKeyEvent *>(event);
    if (!isEnter(key) && key.key() != Qt::Key_Escape)
        return false;
    event->accept();
    return true;
}

} // namespace systole
