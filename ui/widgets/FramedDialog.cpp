#include "ui/widgets/FramedDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QEvent>
#include <QScreen>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int margin = 24;

} // namespace

FramedDialog::FramedDialog(QWidget *parent)
    : QDialog(parent)
    , m_armKey(new QShortcut(Qt::CTRL | Qt::Key_R, this))
{
    connect(m_armKey, &QShortcut::activated, this, &FramedDialog::arm);
    m_arming.setSingleShot(true);
    m_arming.setInterval(std::chrono::milliseconds(600));
    connect(&m_arming, &QTimer::timeout, this, &FramedDialog::arm);
}

void FramedDialog::arm()
{
    m_arming.stop();
    refreshApproveButton();
}

void FramedDialog::bringForward()
{
    show();
    raise();
    activateWindow();
    if (!isWindow())
        setFocus();
}

/// A dialog that is docked in a window gets its keys only while it has the focus.
bool FramedDialog::event(QEvent *event)
{
    if (event->type() == QEvent::ParentChange) {
        for (QShortcut *key : findChildren<QShortcut *>(Qt::FindDirectChildrenOnly))
            key->setContext(isWindow() ? Qt::WindowShortcut : Qt::WidgetWithChildrenShortcut);
        m_armKey->setEnabled(isWindow());
    }
    return QDialog::event(event);
}

void FramedDialog::showEvent(QShowEvent *event)
{
    QDialog::showEvent(event);
    disarm();
}

void FramedDialog::disarm()
{
    m_arming.start();
    refreshApproveButton();
}

void FramedDialog::resizeWithinScreen(const QSize &size)
{
    resize(size.boundedTo(screen()->availableSize() * 0.95));
}

FramedDialog::Frame FramedDialog::makeFrame(const QString &title, const Icon &icon, const QString &subtitle)
{
    setWindowTitle(title);
    setMinimumWidth(720);
    QVBoxLayout *layout = column(this);
    QVBoxLayout *body = column(nullptr, {margin, 20, margin, 16}, 10);
    body->addWidget(new SpanLabel({TextSpan::of(icon), {title, uiFont(15, QFont::DemiBold)}},
                                  {TextSpan::hint(abridged(subtitle, 40))}));
    layout->addLayout(body, 1);
    QHBoxLayout *footer = addBar(layout, 64, Qt::TopEdge, &Theme::panel);
    footer->setContentsMargins(margin, 0, margin, 0);
    return {body, footer};
}

Button *FramedDialog::makeButton(const QString &text, const QString &name, const QKeySequence &key)
{
    auto *button = new Button(text, Button::Look::Outline, this);
    button->setObjectName(name);
    button->setHeight(32);
    if (!key.isEmpty()) {
        button->setKeyHint(key.toString(QKeySequence::NativeText));
        addKey(key, [button] { button->click(); });
    }
    return button;
}

Button *FramedDialog::addCloseButton(const Frame &frame, const QString &text)
{
    Button *button = makeButton(text, u"dismiss"_s);
    button->setKeyHint(tr("Esc"));
    connect(button, &Button::clicked, this, &QDialog::reject);
    frame.footer->addWidget(button);
    return button;
}

Button *FramedDialog::makeApproveButton()
{
    m_approve = new Button({}, Button::Look::Primary, this);
    m_approve->setObjectName(u"approve"_s);
    m_approve->setHeight(32);
    m_approve->setKeyHint(tr("Ctrl+Enter"));
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        addKey(Qt::CTRL | key, [this] { m_approve->click(); });
    return m_approve;
}

void FramedDialog::setApprovable(bool approvable)
{
    m_approvable = approvable;
    refreshApproveButton();
}

void FramedDialog::addKey(const QKeySequence &key, const std::function<void()> &action, bool repeats)
{
    auto *shortcut = new QShortcut(key, this);
    shortcut->setAutoRepeat(repeats);
    connect(shortcut, &QShortcut::activated, this, [this, action] {
        if (isArmed())
            action();
    });
}

void FramedDialog::refreshApproveButton()
{
    if (m_approve)
        m_approve->setEnabled(m_approvable && isArmed());
}

} // namespace systole
