#include "ui/widgets/MessageDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/Widgets.h"

#include <QBoxLayout>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int dialogWidth = 480;
constexpr int maxLineLength = 200;

} // namespace

MessageDialog::MessageDialog(const QString &title, const Icon &icon, const QString &dismissal,
                             QWidget *parent)
    : FramedDialog(parent)
    , m_frame(makeFrame(title, icon, {}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setFixedWidth(dialogWidth);
    m_frame.footer->addStretch();
    addCloseButton(m_frame, dismissal)->setFocus();
}

void MessageDialog::inform(QWidget *parent, const QString &title, const QString &text)
{
    auto *dialog = new MessageDialog(title, {u"logo"_s, &Theme::accent, 16}, tr("Close"), parent);
    auto *label = new TextLabel(text);
    label->setObjectName(u"message"_s);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    dialog->m_frame.body->addWidget(label);
    dialog->fitAndOpen();
}

void MessageDialog::confirm(QWidget *parent, const QString &title, const QString &text, const QString &action,
                            const std::function<void()> &confirmed)
{
    choose(parent, title, text, {{action, u"confirm"_s, Button::Look::Danger, confirmed}});
}

void MessageDialog::choose(QWidget *parent, const QString &title, const QString &text,
                           const QList<Choice> &choices)
{
    auto *dialog = new MessageDialog(title, {u"alert"_s, &Theme::amberMark, 16}, tr("Cancel"), parent);
    dialog->m_frame.body->addWidget(new TextLabel(text));
    for (const Choice &choice : choices) {
        Button *button = dialog->addAction(choice.text, choice.look);
        button->setObjectName(choice.name);
        connect(button, &Button::clicked, parent, choice.taken);
    }
    dialog->fitAndOpen();
}

void MessageDialog::askForLine(QWidget *parent, const QString &title, const QString &initial,
                               const QString &action, const std::function<void(const QString &)> &entered)
{
    auto *dialog = new MessageDialog(title, {u"pencil"_s, &Theme::muted, 16}, tr("Cancel"), parent);
    auto *line = new QLineEdit(initial);
    line->setObjectName(u"line"_s);
    line->setAccessibleName(title);
    line->setMaxLength(maxLineLength);
    line->selectAll();
    dialog->m_frame.body->addWidget(line);
    Button *button = dialog->addAction(action, Button::Look::Primary);
    button->setKeyHint(tr("Enter"));
    button->setEnabled(!isBlank(initial));
    connect(line, &QLineEdit::textChanged, button,
            [button](const QString &text) { button->setEnabled(!isBlank(text)); });
    connect(line, &QLineEdit::returnPressed, button, &Button::click);
    connect(dialog, &QDialog::accepted, parent, [line, entered] { entered(line->text().simplified()); });
    line->setFocus();
    dialog->fitAndOpen();
}

void MessageDialog::fitAndOpen()
{
    resize(dialogWidth, heightForWidth(dialogWidth) > 0 ? heightForWidth(dialogWidth) : sizeHint().height());
    open();
}

Button *MessageDialog::addAction(const QString &text, Button::Look look)
{
    auto *button = new Button(text, look);
    button->setObjectName(u"confirm"_s);
    button->setHeight(32);
    m_frame.footer->addWidget(button);
    connect(button, &Button::clicked, this, &QDialog::accept);
    return button;
}

} // namespace systole
