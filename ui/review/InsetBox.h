#pragma once

#include "ui/composer/PromptEdit.h"
#include "ui/widgets/Widgets.h"

class QHBoxLayout;

namespace systole {

class Button;

/// A text box between the rows of a diff. Esc cancels and Ctrl+Enter confirms the box, not the enclosing
/// dialog.
class InsetBox : public Surface
{
    Q_OBJECT

public:
    ~InsetBox() override;

signals:
    void confirmed();
    void cancelled();

protected:
    /// Takes ownership of `edit`. The confirm button has the text `confirmation` and the key hint
    /// `confirmKey`.
    InsetBox(PromptEdit *edit, const QString &confirmation, const QString &confirmKey, QWidget *parent);

    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

    PromptEdit *edit() const { return m_edit; }
    void setHint(const TextSpans &spans);
    /// Adds a button after the hint, where a double click on the cancel or confirm button cannot hit it.
    /// `name` is its object name.
    Button *addButton(const QString &text, const QString &name);
    /// Works like addButton() for a button that is shown while the user is not editing.
    Button *addIdleButton(const QString &text, const QString &name);
    /// Shows or hides the cancel and confirm buttons.
    void setEditing(bool isEditing);
    /// Adds `content` above the text box.
    void addAbove(QLayout *content);

private:
    PromptEdit *m_edit;
    SpanLabel *m_hint;
    QHBoxLayout *m_footer;
    Button *m_cancel;
    Button *m_confirm;
};

} // namespace systole
