#pragma once

#include "ui/composer/PromptEdit.h"
#include "ui/widgets/Widgets.h"

class QHBoxLayout;

namespace systole {

class Button;

/// A text box between the rows of a diff. Esc cancels it and Ctrl+Enter confirms it, not the dialog.
class InsetBox : public Surface
{
    Q_OBJECT

public:
    ~InsetBox() override;

signals:
    void confirmed();
    void cancelled();

protected:
    /// `confirmKey` is the hint on the button.
    InsetBox(PromptEdit *edit, const QString &confirmation, const QString &confirmKey, QWidget *parent);

    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

    PromptEdit *edit() const { return m_edit; }
    void setHint(const TextSpans &spans);
    /// A button after the hint, where a double click on one of the other two cannot hit it.
    Button *addButton(const QString &text, const QString &name);
    /// Shows the two buttons only while the box has the keyboard, and `instead` otherwise.
    void restWith(Button *instead);

private:
    PromptEdit *m_edit;
    SpanLabel *m_hint;
    QHBoxLayout *m_footer;
    Button *m_cancel;
    Button *m_confirm;
};

} // namespace systole
