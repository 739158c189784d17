#include "ui/review/InsetBox.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"

#include <QKeyEvent>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool isConfirmation(const QKeyEvent &event)
{
    return event.modifiers().testFlag(Qt::ControlModifier) && isEnter(event);
}

Button *smallButton(const QString &text, const QString &name, Button::Look look)
{
    auto *button = new Button(text, look);
    button->setObjectName(name);
    button->setHeight(24);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

} // namespace

InsetBox::InsetBox(PromptEdit *edit, const QString &confirmation, const QString &confirmKey, QWidget *parent)
    : Surface(nullptr, {}, parent)
    , m_edit(edit)
    , m_hint(new SpanLabel)
    , m_footer(row(nullptr, {4, 0, 0, 0}, 4))
    , m_cancel(smallButton(tr("Cancel"), u"cancelInset"_s, Button::Look::Flat))
    , m_confirm(smallButton(confirmation, u"confirmInset"_s, Button::Look::Outline))
{
    m_confirm->setKeyHint(confirmKey);
    m_footer->addWidget(m_hint);
    m_footer->addStretch();
    m_footer->addWidget(m_cancel);
    m_footer->addWidget(m_confirm);
    QVBoxLayout *layout = column(this, {8, 6, 8, 8}, 2);
    layout->addWidget(edit);
    layout->addLayout(m_footer);
    setFocusPolicy(Qt::ClickFocus); // A click on a button must leave the focus in the text box.
    setFocusProxy(edit);
    setCursor(Qt::ArrowCursor);

    const auto refreshBorder = [this] {
        setBox(&Theme::raised, m_edit->hasFocus() ? &Theme::accent : &Theme::control, 6);
    };
    refreshBorder();
    connect(edit, &PromptEdit::focusChanged, this, refreshBorder);
    connect(edit, &PromptEdit::submitted, this, &InsetBox::confirmed);
    connect(m_confirm, &Button::clicked, this, &InsetBox::confirmed);
    connect(m_cancel, &Button::clicked, this, &InsetBox::cancelled);
}

InsetBox::~InsetBox()
{
    m_edit->disconnect(this); // ~QWidget() clears the focus of its proxy, which would emit focusChanged().
}

bool InsetBox::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && isConfirmation(*static_cast<QKeyEvent *>(event))) {
        event->accept();
        return true;
    }
    return Surface::event(event);
}

void InsetBox::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        emit cancelled();
    else if (isConfirmation(*event))
        emit confirmed();
    else if (event->modifiers().testFlag(Qt::ControlModifier) || event->key() == Qt::Key_F3)
        event->ignore(); // The review's search keys work in a box too.
}

void InsetBox::setHint(const TextSpans &spans)
{
    m_hint->setSpans(spans);
}

Button *InsetBox::addButton(const QString &text, const QString &name)
{
    Button *button = smallButton(text, name, Button::Look::Flat);
    m_footer->insertWidget(1, button);
    return button;
}

Button *InsetBox::addIdleButton(const QString &text, const QString &name)
{
    Button *button = smallButton(text, name, Button::Look::Flat);
    button->setFocusPolicy(Qt::ClickFocus);
    m_footer->insertWidget(m_footer->indexOf(m_cancel) - 1, button);
    return button;
}

void InsetBox::setEditing(bool isEditing)
{
    m_cancel->setVisible(isEditing);
    m_confirm->setVisible(isEditing);
    // A click beside a hidden text box must not give that box the focus.
    setFocusProxy(m_edit->isHidden() ? nullptr : m_edit);
    setFocusPolicy(m_edit->isHidden() ? Qt::NoFocus : Qt::ClickFocus);
}

void InsetBox::addAbove(QLayout *content)
{
    static_cast<QBoxLayout *>(layout())->insertLayout(0, content);
}

} // namespace systole
