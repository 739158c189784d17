#pragma once

#include "ui/widgets/Button.h"
#include "ui/widgets/FramedDialog.h"

namespace systole {

/// Shows a short plain-text message or question. The dialog opens at once and deletes itself when closed.
class MessageDialog : public FramedDialog
{
    Q_OBJECT

public:
    struct Choice {
        QString text;
        QString name; ///< The button's object name.
        Button::Look look;
        std::function<void()> taken; ///< Called when the user presses the button.
    };

    static void inform(QWidget *parent, const QString &title, const QString &text);

    /// Asks the user to confirm an action that cannot be undone. The only key that confirms is Space on the
    /// action's button.
    static void confirm(QWidget *parent, const QString &title, const QString &text, const QString &action,
                        const std::function<void()> &confirmed);

    /// Works like confirm(), but offers several actions.
    static void choose(QWidget *parent, const QString &title, const QString &text,
                       const QList<Choice> &choices);

    /// Asks for one line of text. `entered` is never called with blank text.
    static void askForLine(QWidget *parent, const QString &title, const QString &initial,
                           const QString &action, const std::function<void(const QString &)> &entered);

private:
    MessageDialog(const QString &title, const Icon &icon, const QString &dismissal, QWidget *parent);

    /// Sizes the dialog and opens it. Wrapped text needs more height than Qt gives it by default.
    void fitAndOpen();
    Button *addAction(const QString &text, Button::Look look);

    Frame m_frame;
};

} // namespace systole
