#pragma once

#include "core/tools/Approval.h"

#include <QDialog>

class QLineEdit;

namespace systole {

class Button;

/// A dialog that answers an ApprovalRequest. It has no default button: only Ctrl+Enter or a click approves.
/// Closing it decides nothing.
class DecisionDialog : public QDialog
{
    Q_OBJECT

signals:
    void decided(const systole::Decision &decision);

protected:
    DecisionDialog(const QString &requestId, QWidget *parent);

    QLineEdit *noteEdit() const { return m_note; }

    /// The button that Ctrl+Enter presses.
    Button *makeApproveButton();

    void decide(bool approved, const HunkSelection &hunks = {});

    /// A key that works anywhere in the dialog but in the note, and not by being held down.
    void addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats = false);

private:
    QString m_requestId;
    QLineEdit *m_note;
};

} // namespace systole
