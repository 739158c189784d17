#pragma once

#include "ui/widgets/Button.h"

#include <QDialog>
#include <QTimer>

class QBoxLayout;
class QShortcut;

namespace systole {

/// The base class for dialogs in Systole's style. It has no default button: only Ctrl+Enter or a click
/// approves.
class FramedDialog : public QDialog
{
    Q_OBJECT

public:
    /// Enables the approve button and the keys from addKey(). They are disabled when the dialog appears, so
    /// that a click or key press meant for the previous window has no effect. A timer calls this shortly
    /// afterwards.
    void arm();

    void bringForward();

protected:
    struct Frame {
        QBoxLayout *body;
        QBoxLayout *footer;
    };

    explicit FramedDialog(QWidget *parent);

    bool event(QEvent *event) override;
    void showEvent(QShowEvent *event) override;
    /// Briefly disables the approve button and the keys again. Call it when the content changes while the
    /// user may be about to act.
    void disarm();
    bool isArmed() const { return !m_arming.isActive(); }

    void resizeWithinScreen(const QSize &size);
    Frame makeFrame(const QString &title, const Icon &icon, const QString &subtitle);
    /// Creates a button for the caller to place. `name` is its object name. `key` presses it, by addKey().
    Button *makeButton(const QString &text, const QString &name, const QKeySequence &key = {});
    /// Adds the button that closes the dialog, as Esc does.
    Button *addCloseButton(const Frame &frame, const QString &text);
    /// Creates the approve button, which Ctrl+Enter also presses.
    Button *makeApproveButton();
    /// While `approvable` is false, the approve button stays disabled even if the dialog is armed.
    void setApprovable(bool approvable);

    /// Adds a shortcut that works anywhere in the dialog except in a text box. Holding the key down repeats
    /// the action only if `repeats` is true.
    void addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats = false);

private:
    void refreshApproveButton();

    QShortcut *m_armKey;
    Button *m_approve = nullptr;
    bool m_approvable = true;
    QTimer m_arming;
};

} // namespace systole
