#pragma once

#include "core/tools/Approval.h"

#include <QDialog>
#include <QTimer>

class QLineEdit;

namespace systole {

class Button;

/// A dialog that answers an ApprovalRequest. It has no default button: only Ctrl+Enter or a click approves.
/// Closing it decides nothing.
class DecisionDialog : public QDialog
{
    Q_OBJECT

public:
    /// Lets a dialog that has just appeared take decisions. Until then a second click or key, meant for what
    /// was there before, does nothing. It arms itself after a moment.
    void arm();

signals:
    void decided(const systole::Decision &decision);

protected:
    DecisionDialog(const QString &requestId, QWidget *parent);

    void showEvent(QShowEvent *event) override;

    QLineEdit *noteEdit() const { return m_note; }

    /// The button that Ctrl+Enter presses.
    Button *makeApproveButton();

    void decide(bool approved, const HunkSelection &hunks = {});

    /// A key that works anywhere in the dialog but in the note, and not by being held down.
    void addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats = false);

private:
    QString m_requestId;
    QLineEdit *m_note;
    Button *m_approve = nullptr;
    QTimer m_arming;
};

} // namespace systole
