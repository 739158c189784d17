#pragma once

#include "ui/widgets/Button.h"

#include <QDialog>
#include <QTimer>

class QBoxLayout;

namespace systole {

/// A dialog in Systole's look. It has no default button: only Ctrl+Enter or a click approves.
class FramedDialog : public QDialog
{
    Q_OBJECT

public:
    /// Lets a dialog that has just appeared take decisions. Until then a second click or key, meant for what
    /// was there before, does nothing. It arms itself after a moment.
    void arm();

    void bringForward();

protected:
    struct Frame {
        QBoxLayout *body;
        QBoxLayout *footer;
    };

    explicit FramedDialog(QWidget *parent);

    void showEvent(QShowEvent *event) override;
    /// For when what the dialog shows has changed under the user's hands.
    void disarm();
    bool isArmed() const { return !m_arming.isActive(); }

    void resizeWithinScreen(const QSize &size);
    Frame makeFrame(const QString &title, const Icon &icon, const QString &subtitle);
    Button *makeButton(const QString &text, const QString &name, const QKeySequence &key = {});
    /// Adds the button that closes the dialog, as Esc does.
    Button *addDismissal(const Frame &frame, const QString &text);
    /// The button that Ctrl+Enter presses.
    Button *makeApproveButton();
    void setApprovable(bool approvable);

    /// A key that works anywhere in the dialog but in a text box, and not by being held down.
    void addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats = false);

private:
    void refreshApproveButton();

    Button *m_approve = nullptr;
    bool m_approvable = true;
    QTimer m_arming;
};

} // namespace systole
