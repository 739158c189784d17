#include "ui/widgets/Keys.h"

namespace systole {

bool isEnter(const QKeyEvent &event)
{
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

bool claimEscape(QEvent &event)
{
    if (event.type() != QEvent::ShortcutOverride || static_cast<QKeyEvent &>(event).key() != Qt::Key_Escape)
        return false;
    event.accept();
    return true;
}

} // namespace systole
