#include "ui/remote/SshDialog.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {

SshDialog::SshDialog(const QString &host, SshQuestion &question, QWidget *parent)
    : FramedDialog(parent)
{
    constexpr int width = 600;
    constexpr qsizetype maxTextLength = 2000;
    using enum SshQuestion::Kind;
    setAttribute(Qt::WA_DeleteOnClose);
    setFixedWidth(width);
    const Frame frame = makeFrame(tr("Connect with ssh"), {u"lock"_s, &Theme::muted, 16}, host);
    auto *text =
        new TextLabel(withInvisiblesShown(question.text().left(maxTextLength)), uiFont(), &Theme::text);
    text->setObjectName(u"message"_s);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    frame.body->addWidget(text);
    frame.footer->addStretch();
    addCloseButton(frame, question.kind() == Notice ? tr("Close") : tr("Cancel"))->setFocus();

    auto *secret = new QLineEdit;
    secret->setObjectName(u"secret"_s);
    secret->setAccessibleName(text->text());
    secret->setEchoMode(QLineEdit::Password);
    frame.body->addWidget(secret);
    secret->setVisible(question.kind() == Secret);
    auto *proceed = new Button(question.kind() == Secret ? tr("Continue") : tr("Yes"), Button::Look::Primary);
    proceed->setObjectName(u"confirm"_s);
    proceed->setHeight(32);
    frame.footer->addWidget(proceed);
    proceed->setVisible(question.kind() != Notice);
    if (question.kind() == Secret)
        secret->setFocus();

    connect(proceed, &Button::clicked, this, &QDialog::accept);
    connect(secret, &QLineEdit::returnPressed, this, &QDialog::accept);
    connect(this, &QDialog::accepted, &question, [&question, secret] { question.answer(secret->text()); });
    connect(this, &QDialog::rejected, &question, &SshQuestion::refuse);
    connect(&question, &QObject::destroyed, this, &QObject::deleteLater);
    resize(width, heightForWidth(width));
}

} // namespace systole
