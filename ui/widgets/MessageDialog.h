#pragma once

#include "ui/widgets/Button.h"
#include "ui/widgets/FramedDialog.h"

namespace systole {

/// A few plain words, and perhaps a question. It opens at once, and deletes itself when it is closed.
class MessageDialog : public FramedDialog
{
    Q_OBJECT

public:
    struct Choice {
        QString text;
        QString name;
        Button::Look look;
        std::function<void()> taken;
    };

    static void tell(QWidget *parent, const QString &title, const QString &text);

    /// For a step that cannot be undone: no key but Space on its button takes it.
    static void confirm(QWidget *parent, const QString &title, const QString &text, const QString &action,
                        const std::function<void()> &confirmed);

    /// The same with several ways to go on.
    static void choose(QWidget *parent, const QString &title, const QString &text,
                       const QList<Choice> &choices);

    /// `entered` gets a text that is not blank.
    static void askForLine(QWidget *parent, const QString &title, const QString &initial,
                           const QString &action, const std::function<void(const QString &)> &entered);

private:
    MessageDialog(const QString &title, const Icon &icon, const QString &dismissal, QWidget *parent);

    /// Wrapped text needs more height than Qt gives it by itself.
    void fitAndOpen();
    Button *addAction(const QString &text, Button::Look look);

    Frame m_frame;
};

} // namespace systole
