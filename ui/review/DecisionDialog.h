#pragma once

#include "core/protocol/Approval.h"
#include "ui/widgets/FramedDialog.h"

class QLineEdit;

namespace systole {

/// A dialog that answers an ApprovalRequest. Closing it decides nothing.
class DecisionDialog : public FramedDialog
{
    Q_OBJECT

signals:
    void decided(const systole::Answer &answer);

protected:
    DecisionDialog(const QString &requestId, QWidget *parent);

    QLineEdit *noteEdit() const { return m_note; }

    /// The frame, with buttons to refuse (Esc) and to approve, and the note between them.
    Frame addFrame(const QString &title, const QString &icon, const QString &sessionTitle,
                   const QString &refusal, const QString &approval);
    /// Another way to approve.
    Button *addChoice(const Frame &frame, const QString &text, const Answer &answer);
    /// What the frame's approve button decides.
    virtual Answer approval() const { return {.approved = true}; }

    /// Fills in the request and the note.
    void decide(Answer answer);

private:
    QString m_requestId;
    QLineEdit *m_note;
};

} // namespace systole
