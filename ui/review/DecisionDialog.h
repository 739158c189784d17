#pragma once

#include "core/protocol/Approval.h"
#include "ui/widgets/FramedDialog.h"

class QLineEdit;

namespace systole {

/// The base class of the dialogs that answer an ApprovalRequest. Closing the dialog sends no answer.
class DecisionDialog : public FramedDialog
{
    Q_OBJECT

signals:
    void decided(const systole::Answer &answer);

protected:
    DecisionDialog(const QString &requestId, QWidget *parent);

    QLineEdit *noteEdit() const { return m_note; }

    /// Adds the dialog's frame, with a refuse button (Esc), an approve button and the note field between
    /// them. `refusal` and `approval` are the buttons' texts.
    Frame addFrame(const QString &title, const QString &icon, const QString &sessionTitle,
                   const QString &refusal, const QString &approval);
    /// Adds a button that answers with `answer`, as an alternative to the approve button.
    Button *addChoice(const Frame &frame, const QString &text, const Answer &answer);
    /// Returns the answer that the approve button sends.
    virtual Answer approval() const { return {.approved = true}; }

    /// Adds the request's id and the note to `answer`, and emits decided() if the dialog is armed.
    void decide(Answer answer);

private:
    QString m_requestId;
    QLineEdit *m_note;
};

} // namespace systole
