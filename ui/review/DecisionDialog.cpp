#include "ui/review/DecisionDialog.h"

#include "ui/widgets/Button.h"

#include <QBoxLayout>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {

DecisionDialog::DecisionDialog(const QString &requestId, QWidget *parent)
    : FramedDialog(parent)
    , m_requestId(requestId)
    , m_note(new QLineEdit(this))
{
    m_note->setObjectName(u"note"_s);
    m_note->setPlaceholderText(tr("Note to the model"));
    m_note->setAccessibleName(m_note->placeholderText());
}

FramedDialog::Frame DecisionDialog::addFrame(const QString &title, const QString &icon,
                                             const QString &sessionTitle, const QString &refusal,
                                             const QString &approval)
{
    const Frame frame = makeFrame(title, {icon, &Theme::amberMark, 16}, sessionTitle);
    Button *refuse = makeButton(refusal, u"refuse"_s, Qt::Key_Escape);
    Button *approve = makeApproveButton();
    approve->setText(approval);
    connect(refuse, &Button::clicked, this, [this] { decide({}); });
    connect(approve, &Button::clicked, this, [this] { decide(this->approval()); });

    frame.footer->addWidget(refuse);
    frame.footer->addWidget(m_note, 1);
    frame.footer->addWidget(approve);
    return frame;
}

Button *DecisionDialog::addChoice(const Frame &frame, const QString &text, const Answer &answer)
{
    Button *button = makeButton(text, {});
    connect(button, &Button::clicked, this, [this, answer] { decide(answer); });
    frame.footer->insertWidget(frame.footer->count() - 1, button);
    setTabOrder(m_note, button);
    return button;
}

void DecisionDialog::decide(Answer answer)
{
    answer.requestId = m_requestId;
    answer.note = m_note->text().trimmed();
    if (isArmed())
        emit decided(answer);
}

} // namespace systole
