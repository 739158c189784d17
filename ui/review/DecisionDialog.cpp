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
    connect(new QShortcut(Qt::CTRL | Qt::Key_R, this), &QShortcut::activated, this, &DecisionDialog::arm);
    m_arming.setSingleShot(true);
    m_arming.setInterval(std::chrono::milliseconds(600));
    connect(&m_arming, &QTimer::timeout, this, &DecisionDialog::arm);
}

void DecisionDialog::arm()
{
    m_arming.stop();
    m_approve->setEnabled(true);
}

void DecisionDialog::showEvent(QShowEvent *event)
{
    QDialog::showEvent(event);
    m_approve->setEnabled(false);
    m_arming.start();
}

Button *DecisionDialog::makeApproveButton()
{
    auto *button = new Button({}, Button::Look::Primary, this);
    m_approve = button;
    button->setObjectName(u"approve"_s);
    button->setHeight(32);
    button->setKeyHint(tr("Ctrl+Enter"));
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        addKey(Qt::CTRL | key, [button] { button->click(); });
    return button;
}

void DecisionDialog::decide(bool approved, const HunkSelection &hunks)
{
    if (!m_arming.isActive())
        emit decided({m_requestId, approved, hunks, m_note->text().trimmed()});
}

void DecisionDialog::addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats)
{
    auto *shortcut = new QShortcut(key, this);
    shortcut->setAutoRepeat(repeats);
    connect(shortcut, &QShortcut::activated, this, [this, action] {
        if (!m_arming.isActive())
            action();
    });
}

} // namespace systole
