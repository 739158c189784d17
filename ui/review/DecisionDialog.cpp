#include "ui/review/DecisionDialog.h"

#include "ui/theme/Button.h"

#include <QLineEdit>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace systole {

DecisionDialog::DecisionDialog(const QString &requestId, QWidget *parent)
    : QDialog(parent)
    , m_requestId(requestId)
    , m_note(new QLineEdit(this))
{
    m_note->setObjectName(u"note"_s);
    m_note->setPlaceholderText(tr("Note to the model"));
    m_note->setAccessibleName(m_note->placeholderText());
}

Button *DecisionDialog::makeApproveButton()
{
    auto *button = new Button({}, Button::Look::Primary, this);
    button->setObjectName(u"approve"_s);
    button->setHeight(32);
    button->setKeyHint(tr("Ctrl+Enter"));
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        addKey(Qt::CTRL | key, [button] { button->click(); });
    return button;
}

void DecisionDialog::decide(bool approved, const HunkSelection &hunks)
{
    emit decided({m_requestId, approved, hunks, m_note->text().trimmed()});
}

void DecisionDialog::addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats)
{
    auto *shortcut = new QShortcut(key, this);
    shortcut->setAutoRepeat(repeats);
    connect(shortcut, &QShortcut::activated, this, action);
}

} // namespace systole
